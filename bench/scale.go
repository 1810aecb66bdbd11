package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"
)

// scale is one run on a large store.
type scale struct {
	plan
	stores        stores
	hansard, fts5 peer
	// folder takes the logs, and data is the store that is measured.
	folder, data string
	card         scorecard
}

// measureScale prints what it has measured even if a later step fails.
func measureScale(hansard peer, folder string, o options) error {
	fts5, err := buildFTS5(folder)
	if err != nil {
		return err
	}
	found, err := findStores(hansard, fts5, folder, o)
	if err != nil {
		return err
	}
	s := scale{newPlan(found.Count), found, hansard, fts5, folder, found.path(fullStore), newScorecard(fmt.Sprintf("In %d messages", found.Count))}
	if o.keep != "" {
		// The flood adds messages, and the kept store must be the same for the next run.
		s.data = filepath.Join(folder, "copy")
		if err := copyStore(found.path(fullStore), s.data); err != nil {
			return err
		}
	}
	return cmp.Or(s.measure(), s.card.Flush())
}

// inProportion lessens a time or a count for a store below full scale, down to a twentieth.
func inProportion[T ~int | ~int64](s scale, full T) T {
	return T(float64(full) * min(1, max(0.05, float64(s.stores.Count)/fullScale)))
}

func (s scale) measure() error {
	if err := s.measureDisk("as built", s.stores.Count); err != nil {
		return err
	}
	empty, err := s.hansard.start(s.folder)
	if err != nil {
		return err
	}
	err = s.measureIdle("an empty store", empty)
	if empty.stop(); err != nil {
		return err
	}
	full, err := s.hansard.reopen(s.folder, s.data, s.stores.Full)
	if err != nil {
		return err
	}
	defer full.stop()
	if err := s.measureIdle("restarted on the full store", full); err != nil {
		return err
	}
	if err := s.measureReads(full); err != nil {
		return err
	}
	added, err := s.measureFlood(full)
	if err != nil {
		return err
	}
	peak, err := full.megabytes(residentPeak)
	if err := cmp.Or(err, full.shutDown()); err != nil {
		return err
	}
	s.card.figure("Memory at its peak, over the reads and the flood", peak, "MB", atMost(400))
	return s.measureDisk("after the flood", s.stores.Count+added)
}

func (s scale) measureIdle(state string, idle server) error {
	if err := idle.settle(); err != nil {
		return err
	}
	pause(inProportion(s, 5*time.Second))
	resident, err := idle.megabytes(residentNow)
	own, failure := idle.megabytes(residentOwn)
	if err = cmp.Or(err, failure); err == nil {
		s.card.figure("Memory idle, "+state, resident, "MB", atMost(60))
		s.card.figure("  without the binary's own pages", own, "MB", target{})
	}
	return err
}

// measureDisk is for a store whose server has stopped cleanly.
func (s scale) measureDisk(state string, messages int) error {
	size, err := megabytesIn(s.data)
	if err == nil {
		s.card.ratio("Disk "+state+", against the text", size, float64(messages)*textBytes/1e6, "MB", atMost(3))
	}
	return err
}
