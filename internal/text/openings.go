package text

import "unicode/utf8"

// Openings holds how some stems begin, to rule words out without stemming them.
// It has a row for each first letter, and in that a bit for each second.
type Openings [32]uint32

// Add takes in a stem.
func (o *Openings) Add(stem string) {
	switch {
	case len(stem) == 1:
		o[stem[0]&31] = ^uint32(0)
	case len(stem) > 1:
		// Only a "y" does not survive stemming in second place, as in "dying".
		o[stem[0]&31] |= 1<<(stem[1]&31) | 1<<('y'&31)
	}
}

// Admit is true of every word, as it is written, that has one of the stems.
func (o *Openings) Admit(word string) bool {
	return len(word) < 2 || word[0]|word[1] >= utf8.RuneSelf || o[word[0]&31]&(1<<(word[1]&31)) != 0
}
