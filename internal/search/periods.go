package search

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// period is a stretch of days that a question names, in UTC.
type period struct{ from, to time.Time }

const (
	monthPattern = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`
	dayPattern   = `([0-3]?\d)(?:st|nd|rd|th)?\b`
	yearPattern  = `((?:19|20)\d\d)\b`
	// aftermath is how long after something people still speak of it.
	aftermath = 7 * 24 * time.Hour
)

var months = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")

// The ways of naming a period, the most exact first. Each says which of its
// groups are the year, the month and the day. A bare month or year needs a
// preposition, since "may", "march" and "2048" are more often something else.
var calendarForms = []struct {
	pattern          *regexp.Regexp
	year, month, day int
}{
	{regexp.MustCompile(`\b` + yearPattern + `-([01]\d)-([0-3]\d)\b`), 1, 2, 3},
	{regexp.MustCompile(`\b` + dayPattern + ` (?:of )?` + monthPattern + `,? ` + yearPattern), 3, 2, 1},
	{regexp.MustCompile(`\b` + monthPattern + ` ` + dayPattern + `,? ` + yearPattern), 3, 1, 2},
	{regexp.MustCompile(`\b` + monthPattern + `,? (?:of )?` + yearPattern), 2, 1, 0},
	{regexp.MustCompile(`\bon (?:the )?` + dayPattern + ` (?:of )?` + monthPattern), 0, 2, 1},
	{regexp.MustCompile(`\bon ` + monthPattern + ` ` + dayPattern), 0, 1, 2},
	{regexp.MustCompile(`\b(?:in|during|last|of) ` + monthPattern), 0, 1, 0},
	{regexp.MustCompile(`\b(?:in|during|of|summer|winter|spring|autumn|fall) ` + yearPattern), 1, 0, 0},
}

var relativeForm = regexp.MustCompile(`\b(?:today|yesterday|(?:last|this|past) (?:week|month|year)|(\d{1,3}) (?:day|week|month|year)s? ago)\b`)

// cutPeriod finds a period in a folded question, and returns the question without it.
func cutPeriod(question string, now time.Time) (named *period, rest string) {
	for _, form := range calendarForms {
		if groups := form.pattern.FindStringSubmatch(question); groups != nil {
			number := func(group int) int {
				if group == 0 {
					return 0
				}
				n, err := strconv.Atoi(groups[group])
				if err != nil {
					n = slices.Index(months, groups[group][:3]) + 1
				}
				return n
			}
			return calendarPeriod(number(form.year), time.Month(number(form.month)), number(form.day), now), strings.Replace(question, groups[0], " ", 1)
		}
	}
	if groups := relativeForm.FindStringSubmatch(question); groups != nil {
		return relativePeriod(groups[0], groups[1], now), strings.Replace(question, groups[0], " ", 1)
	}
	return nil, question
}

// calendarPeriod takes 0 for a part that was not named. Without a year it is the latest such period that has begun.
func calendarPeriod(year int, month time.Month, day int, now time.Time) *period {
	from := time.Date(year, max(month, 1), max(day, 1), 0, 0, 0, 0, time.UTC)
	if year == 0 {
		if from = from.AddDate(now.Year(), 0, 0); from.After(now) {
			from = from.AddDate(-1, 0, 0)
		}
	}
	switch {
	case day != 0:
		return &period{from, from.AddDate(0, 0, 1)}
	case month != 0:
		return &period{from, from.AddDate(0, 1, 0)}
	}
	return &period{from, from.AddDate(1, 0, 0)}
}

// relativePeriod is generous: people say "last week" of five days ago and of twelve.
func relativePeriod(phrase, count string, now time.Time) *period {
	const day = 24 * time.Hour
	unit := day
	for name, length := range map[string]time.Duration{"week": 7 * day, "month": 31 * day, "year": 366 * day} {
		if strings.Contains(phrase, name) {
			unit = length
		}
	}
	back, _ := strconv.Atoi(count)
	if phrase == "yesterday" || strings.HasPrefix(phrase, "last") {
		back = 1
	}
	ago := func(units int) time.Time { return now.AddDate(0, 0, -units*int(unit/day)) }
	return &period{ago(back + 1), ago(back - 1)}
}

// fit is 1 for a time in the period, and a half in its aftermath.
func (p *period) fit(seconds int64) float64 {
	switch {
	case p == nil || seconds < p.from.Unix():
		return 0
	case seconds < p.to.Unix():
		return 1
	case seconds < p.to.Add(aftermath).Unix():
		return 0.5
	}
	return 0
}
