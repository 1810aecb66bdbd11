package main

import "fmt"

const (
	fullScale = 1_000_000
	// leastScale leaves every ordinary user some messages.
	leastScale = 2000
	// leastCounterpart fills a page even when a fifth of it is off the branch.
	leastCounterpart = 75
	// specialUsers counts those that plan names.
	specialUsers = 7
)

// plan lays out a store of a number of messages. The sizes in these comments are those at full scale.
type plan struct {
	// long and branched have 100,000 messages, medium 10,000, and the short ones 1,000. Each has a user of its own.
	long, medium, short, branched, shortBranched conversation
	// many and few are two users' 100,000 and 1,000 conversations of one message.
	many, few []conversation
	// ordinary shares what is left among the rest of 1,000 users.
	ordinary []conversation
	all      []conversation
}

func newPlan(count int) (p plan) {
	large, small := count/10, max(count/1000, leastCounterpart)
	one := func(user string, messages int, branched bool) conversation {
		c := conversation{user: user, id: "main", messages: messages, branched: branched}
		p.all = append(p.all, c)
		return c
	}
	singles := func(user string, conversations int) (made []conversation) {
		for i := range conversations {
			made = append(made, conversation{user: user, id: fmt.Sprint("c", i), first: i, messages: 1})
		}
		p.all = append(p.all, made...)
		return made
	}
	p.long, p.medium, p.short = one("long", large, false), one("medium", large/10, false), one("short", small, false)
	p.branched, p.shortBranched = one("branched", large, true), one("short-branched", small, true)
	p.many, p.few = singles("many", large), singles("few", small)
	// Context recalls only from other conversations, so these two users have 1% more in a second one.
	for _, c := range []conversation{p.long, p.medium} {
		p.all = append(p.all, conversation{user: c.user, id: "other", first: c.messages, messages: max(c.messages/100, 1)})
	}
	p.ordinary = population(max(count/1000-specialUsers, 3), count-messagesIn(p.all))
	p.all = append(p.all, p.ordinary...)
	return p
}

func messagesIn(all []conversation) (count int) {
	for _, c := range all {
		count += c.messages
	}
	return count
}

// thinned keeps the medium user whole, and a hundredth of everyone else's messages.
func (p plan) thinned() (kept []conversation) {
	owed := 0
	for _, c := range p.all {
		if c.user != p.medium.user {
			owed += c.messages
			c.messages, owed = owed/100, owed%100
		}
		if c.messages > 0 {
			kept = append(kept, c)
		}
	}
	return kept
}

// byUser has the same texts as one conversation for each user, which loads faster where conversations mean nothing.
func (p plan) byUser() (joined []conversation) {
	places := map[string]int{}
	for _, c := range p.all {
		if _, seen := places[c.user]; !seen {
			places[c.user], joined = len(joined), append(joined, conversation{user: c.user, id: "all"})
		}
		joined[places[c.user]].messages += c.messages
	}
	return joined
}
