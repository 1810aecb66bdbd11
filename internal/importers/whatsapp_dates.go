package importers

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// stamp is a date and a time as a phone wrote them, in its own language's order.
type stamp struct {
	date                 [3]int
	hour, minute, second int
	// yearFirst is true if the first number has four digits, and twelve for a 12-hour clock.
	yearFirst, twelve bool
	// style is its punctuation, which one phone keeps to.
	style string
}

const (
	space    = `[\s\x{a0}\x{202f}\x{200e}\x{200f}]`
	datePart = `(\p{Nd}{1,4})[\x{200e}\x{200f}]?[./-] ?(\p{Nd}{1,2})[\x{200e}\x{200f}]?[./-] ?(\p{Nd}{1,4})\.?(?: ?г\.)?`
	halfDay  = `(?i:([ap]\.?` + space + `?m\.?|vorm\.|nachm\.|上午|下午|中午|晚上|清晨|凌晨|傍晚|午前|午後|오전|오후|ص|م|ÖÖ|ÖS))`
	clock    = `(?:` + halfDay + space + `?)?(\p{Nd}{1,2})[:.](\p{Nd}{2})(?:[:.](\p{Nd}{2}))?(?:` + space + `?` + halfDay + `)?`
	between  = `[,،]?` + space + `+(?:(?:à|um|às|klo|at) )?`
	opening  = `^[\x{feff}\x{200e}\x{200f}]*\[?`
	closing  = `(?:\]:?` + space + `|` + space + `[-–]` + space + `|: )`
)

var (
	dateFirst  = regexp.MustCompile(opening + datePart + between + clock + closing)
	clockFirst = regexp.MustCompile(opening + clock + between + datePart + closing)
	afternoon  = regexp.MustCompile(`(?i)^(?:p|nachm|下午|中午|晚上|傍晚|午後|오후|م|ÖS)`)
	// unmarked drops the marks of direction around a name, and makes its spaces plain.
	unmarked = strings.NewReplacer("\u200e", "", "\u200f", "", "\u202a", "", "\u202b", "", "\u202c", "", "\u2068", "", "\u2069", "", "\u00a0", " ", "\u202f", " ")
)

// cutStamp splits a line that starts a message.
func cutStamp(line string) (s stamp, rest string, ok bool) {
	start := line[:min(len(line), 120)]
	match := dateFirst.FindStringSubmatch(start)
	if match == nil {
		if match = clockFirst.FindStringSubmatch(start); match == nil {
			return s, line, false
		}
		match = append(append([]string{match[0]}, match[6:]...), match[1:6]...)
	}
	s = stamp{date: [3]int{number(match[1]), number(match[2]), number(match[3])}, hour: number(match[5]), minute: number(match[6]), second: number(match[7])}
	half := match[4] + match[8]
	s.style = strings.Map(func(r rune) rune {
		if unicode.IsPunct(r) {
			return r
		}
		return -1
	}, strings.Replace(match[0], half, "", 1))
	if s.yearFirst, s.twelve = s.date[0] > 999, half != ""; s.twelve && s.hour <= 12 {
		if s.hour %= 12; afternoon.MatchString(half) {
			s.hour += 12
		}
	}
	return s, line[len(match[0]):], s.hour < 25 && s.minute < 60 && s.second < 61
}

// number reads digits of any script.
func number(digits string) int {
	n, _ := strconv.Atoi(strings.Map(func(r rune) rune {
		zero := r
		for unicode.IsDigit(zero-1) && r-zero < 9 {
			zero--
		}
		return '0' + r - zero
	}, digits))
	return n
}

// The orders of a date's numbers.
const (
	dayFirst, monthFirst, yearFirst = "dmy", "mdy", "ymd"
)

var dateOrders = []string{dayFirst, monthFirst, yearFirst}

func (s stamp) time(order string) (t time.Time, valid bool) {
	day, month, year := s.date[0], s.date[1], s.date[2]
	switch {
	case s.yearFirst || order == yearFirst:
		day, year = year, day
	case order == monthFirst:
		day, month = month, day
	}
	switch {
	case year < 100:
		year += 2000
	case year > 2500:
		year -= 543 // Thailand counts from the Buddha.
	}
	t = time.Date(year, time.Month(month), day, s.hour%24, s.minute, s.second, 0, time.UTC)
	return t, t.Day() == day && int(t.Month()) == month
}

// key is the same for one minute, however it is written or read.
func (s stamp) key() []byte {
	a, b, c := s.date[0]%100, s.date[1], s.date[2]%100
	return fmt.Append(nil, min(a, b, c), a+b+c, max(a, b, c), s.hour%24, s.minute)
}

// calendar finds the order of a file's dates from all of them.
type calendar struct {
	readings [3]struct {
		impossible, backward int
		last                 time.Time
	}
	// differ is true once a date has two meanings.
	differ, twelve bool
	count          int
}

func (c *calendar) see(s stamp) {
	c.count, c.twelve, c.differ = c.count+1, c.twelve || s.twelve, c.differ || (!s.yearFirst && s.date[0] != s.date[1])
	for i, order := range dateOrders {
		reading := &c.readings[i]
		t, valid := s.time(order)
		if !valid {
			reading.impossible++
			continue
		}
		// Travel can turn a clock back by a day.
		if reading.last.Sub(t) > 48*time.Hour {
			reading.backward++
		}
		reading.last = t
	}
}

// order returns the order in which most dates exist and follow each other, unless one is given.
func (c *calendar) order(given string) (order string, assumed bool, err error) {
	cost := func(i int) int { return 2*c.readings[i].impossible + c.readings[i].backward }
	for i, order := range dateOrders {
		if order == given && c.readings[i].impossible > min(c.readings[0].impossible, c.readings[1].impossible) {
			return "", false, faultf("%d of its dates do not exist if the date_order is %s; give another, or leave it out", c.readings[i].impossible, given)
		} else if order == given {
			return given, false, nil
		}
	}
	switch {
	case cost(2) < min(cost(0), cost(1)) && 20*min(cost(0), cost(1)) > c.count:
		return yearFirst, false, nil
	case cost(1) < cost(0), cost(1) == cost(0) && c.twelve:
		order = monthFirst
	default:
		order = dayFirst
	}
	return order, c.differ && c.readings[0].impossible == c.readings[1].impossible, nil
}
