package chat

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Time is microseconds since the Unix epoch. Zero means "no time", and is
// null in JSON.
type Time int64

// Duration is a number of microseconds. In JSON it is seconds, and zero is null.
type Duration int64

// Units of Duration.
const (
	Second Duration = 1e6
	Minute          = 60 * Second
	Hour            = 60 * Minute
	Day             = 24 * Hour

	maxDuration = 100 * 365 * Day
)

// epoch stands for the Unix epoch, since zero is no time.
const epoch Time = 1

// TimeOf converts t.
func TimeOf(t time.Time) Time {
	if micros := t.UnixMicro(); micros != 0 {
		return Time(micros)
	}
	return epoch
}

// Std converts t.
func (t Time) Std() time.Time { return time.UnixMicro(int64(t)) }

// Std converts d.
func (d Duration) Std() time.Duration { return time.Duration(d) * time.Microsecond }

// Add returns the time d later.
func (t Time) Add(d Duration) Time { return t + Time(d) }

// Deadline returns when a TTL that starts at t ends; no TTL gives no time.
func (t Time) Deadline(ttl Duration) Time {
	if ttl == 0 {
		return 0
	}
	return t.Add(ttl)
}

// Passed reports whether the deadline t, if there is one, has come.
func (t Time) Passed(now Time) bool { return t != 0 && t <= now }

// Within reports whether since <= t < until, where a zero bound is open.
func (t Time) Within(since, until Time) bool {
	return (since == 0 || t >= since) && (until == 0 || t < until)
}

// AppendJSON appends t in RFC 3339, UTC.
func (t Time) AppendJSON(dst []byte) []byte {
	switch t {
	case 0:
		return append(dst, "null"...)
	case epoch:
		t = 0
	}
	dst = time.UnixMicro(int64(t)).UTC().AppendFormat(append(dst, '"'), time.RFC3339Nano)
	return append(dst, '"')
}

// MarshalJSON implements json.Marshaler.
func (t Time) MarshalJSON() ([]byte, error) { return t.AppendJSON(nil), nil }

// UnmarshalJSON accepts what ParseTime does, as a string or a number.
func (t *Time) UnmarshalJSON(data []byte) (err error) {
	if *t = 0; !IsNull(data) {
		*t, err = ParseTime(ScalarText(data))
	}
	return err
}

var timeLayouts = []string{"2006-01-02T15:04:05Z07:00", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04Z07:00", time.DateOnly}

// ParseTime reads RFC 3339 with any offset, a plain date (midnight UTC), or
// Unix seconds.
func ParseTime(text string) (Time, error) {
	const firstSecond, lastSecond = -62135596800, 253402300799 // the years 1 to 9999
	if seconds, err := strconv.ParseFloat(text, 64); err == nil {
		if !(seconds >= firstSecond && seconds <= lastSecond) {
			return 0, Errorf(CodeInvalid, "%s is out of range; a number is Unix seconds, not milliseconds", Excerpt(text))
		}
		whole, fraction := math.Modf(seconds)
		return TimeOf(time.Unix(int64(whole), int64(math.Round(fraction*1e6))*1e3)), nil
	}
	// A space may stand for the T, and an offset's "+" arrives as a space
	// when a URL leaves it unescaped.
	spelled := strings.ToUpper(text)
	if len(spelled) > 10 && spelled[10] == ' ' {
		spelled = spelled[:10] + "T" + spelled[11:]
	}
	spelled = strings.Replace(spelled, " ", "+", 1)
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, spelled); err == nil && t.Unix() >= firstSecond && t.Unix() <= lastSecond {
			return TimeOf(t), nil
		}
	}
	return 0, Errorf(CodeInvalid, `%q is not a time; write "2026-01-31T09:30:00Z" (with an offset), "2026-01-31" or Unix seconds`, Excerpt(text))
}

// MarshalJSON implements json.Marshaler.
func (d Duration) MarshalJSON() ([]byte, error) {
	if d == 0 {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, float64(d)/float64(Second), 'f', -1, 64), nil
}

// UnmarshalJSON accepts what ParseDuration does, as a string or a number.
func (d *Duration) UnmarshalJSON(data []byte) (err error) {
	if *d = 0; !IsNull(data) {
		*d, err = ParseDuration(ScalarText(data))
	}
	return err
}

var leadingDays = regexp.MustCompile(`^(\d+(?:\.\d+)?)d(\d.*)?$`)

// ParseDuration reads "90s", "1h30m", "30d" or a number of seconds.
func ParseDuration(text string) (Duration, error) {
	seconds, err := durationSeconds(text)
	if err != nil {
		return 0, Errorf(CodeInvalid, `%q is not a duration; write "90s", "24h", "30d" or a number of seconds`, Excerpt(text))
	}
	micros := math.Round(seconds * float64(Second))
	if !(seconds >= 0 && micros <= float64(maxDuration)) {
		return 0, Errorf(CodeInvalid, "%s is out of range; give a duration between 0 and 100 years", Excerpt(text))
	}
	if micros == 0 && seconds > 0 {
		return 1, nil
	}
	return Duration(micros), nil
}

func durationSeconds(text string) (float64, error) {
	if seconds, err := strconv.ParseFloat(text, 64); err == nil {
		return seconds, nil
	}
	var days float64
	if match := leadingDays.FindStringSubmatch(text); match != nil {
		days, _ = strconv.ParseFloat(match[1], 64)
		text = "0s" + match[2]
	}
	rest, err := time.ParseDuration(text)
	return days*86400 + rest.Seconds(), err
}
