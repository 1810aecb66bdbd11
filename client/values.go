package client

import (
	"encoding/json"
	"math"
	"strconv"
	"time"
)

// An Optional is a field that is left out, is [Set] to a value (even a zero one), or is [Null].
// The zero Optional is left out.
type Optional[T any] struct {
	value     T
	set, null bool
}

// Set gives a field a value.
func Set[T any](value T) Optional[T] { return Optional[T]{value: value, set: true} }

// Null makes a field null, which in a patch removes its value or restores its default.
func Null[T any]() Optional[T] { return Optional[T]{null: true} }

// IsZero reports whether the field is left out.
func (o Optional[T]) IsZero() bool { return !o.set && !o.null }

// MarshalJSON gives the value, or null.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	if !o.set {
		return []byte("null"), nil
	}
	return encode(o.value)
}

// UnmarshalJSON takes a value, or null.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	null := string(data) == "null"
	*o = Optional[T]{set: !null, null: null}
	return json.Unmarshal(data, &o.value)
}

func (o Optional[T]) given() (any, bool) { return o.value, o.set }

// A Duration is a [time.Duration] that is a number of seconds in JSON.
type Duration time.Duration

func (d Duration) String() string { return time.Duration(d).String() }

func (d Duration) seconds() string {
	return strconv.FormatFloat(time.Duration(d).Seconds(), 'f', -1, 64)
}

// MarshalJSON gives seconds.
func (d Duration) MarshalJSON() ([]byte, error) { return []byte(d.seconds()), nil }

// UnmarshalJSON takes seconds, to the microsecond, or null for 0.
func (d *Duration) UnmarshalJSON(data []byte) error {
	var seconds float64
	err := json.Unmarshal(data, &seconds)
	*d = Duration(math.Round(seconds*1e6)) * Duration(time.Microsecond)
	return err
}
