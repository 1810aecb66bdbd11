package chat

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// A Stamp names one change on every server that it reaches, and sorts by when
// it was made: a time in 14 hex digits, and 8 random ones. Empty is before all.
type Stamp string

var stampForm = regexp.MustCompile(`^[0-7][0-9a-f]{21}$`)

// NextStamp returns a stamp of the time, or just after the last one if that is
// later, so that a slow clock cannot put a change before one that it has seen.
func NextStamp(now Time, last Stamp) Stamp {
	after, _ := strconv.ParseInt(string(last[:min(len(last), 14)]), 16, 64)
	var random [4]byte
	rand.Read(random[:])
	return Stamp(fmt.Sprintf("%014x%x", max(min(int64(now), 1<<54), after+1), random))
}

// CheckStamps accepts stamps that came from elsewhere.
func CheckStamps(field string, stamps ...Stamp) error {
	for _, stamp := range stamps {
		if !stampForm.MatchString(string(stamp)) {
			return Invalid(field, "%q is not a stamp; pass on what a server gave, unchanged", Excerpt(string(stamp)))
		}
	}
	return nil
}

// Grave is which changes to one entry or task have been destroyed, so that no other server brings them back.
type Grave struct {
	// Through covers every stamp up to it.
	Through Stamp `json:"through,omitzero"`
	// Stamps are later ones, in order.
	Stamps []Stamp `json:"stamps,omitempty"`
}

// Holds reports whether a change has been destroyed.
func (g Grave) Holds(stamp Stamp) bool {
	_, found := slices.BinarySearch(g.Stamps, stamp)
	return found || stamp <= g.Through
}

// With returns the union of two graves.
func (g Grave) With(other Grave) Grave {
	through, stamps := max(g.Through, other.Through), slices.Concat(g.Stamps, other.Stamps)
	slices.Sort(stamps)
	return Grave{through, slices.DeleteFunc(slices.Compact(stamps), func(stamp Stamp) bool { return stamp <= through })}
}

// Check accepts a grave that came from elsewhere.
func (g Grave) Check() error {
	if g.Through == "" {
		return CheckStamps("grave", g.Stamps...)
	}
	return CheckStamps("grave", append([]Stamp{g.Through}, g.Stamps...)...)
}

// SyncLink is what a runner keeps on a server about one pairing with another.
type SyncLink struct {
	Name string `json:"name"`
	// Holder is the runner that has it, until LeasedUntil.
	Holder      Nullable `json:"holder"`
	LeasedUntil Time     `json:"leased_until"`
	State       JSON     `json:"state"`
	UpdatedAt   Time     `json:"updated_at"`
	// LastEvent is the seq of the user's newest event.
	LastEvent int64 `json:"last_event"`
}
