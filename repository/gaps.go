package repository

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
)

// When SQLite moves rows between pages it leaves copies in their unused middles, which secure_delete never wipes.
// This file wipes them in the database file itself. It writes only zeros, and only to bytes that SQLite does not read.

const (
	// A round reads this much of the file, and one job of the writer's wipes this many pages.
	gapRoundBytes, gapJobPages = 128 << 20, 1000
	// maxTypedPages is how many pages a file may have before an overflow page could start like a page of a b-tree.
	maxTypedPages = 1 << 25
)

// gaps goes round the database file.
type gaps struct {
	mu sync.Mutex
	// file stays open while SQLite has it: closing any descriptor of it would drop the process's locks.
	file *os.File
	// next is the page to go on from, and left how many are still to be read.
	next, left int64
}

// gapOf returns the unused middle of a page of a b-tree, unless it is all zeros.
func gapOf(page []byte) (start, end int) {
	switch page[0] {
	case 0x02, 0x05:
		start = 12
	case 0x0a, 0x0d:
		start = 8
	default:
		return 0, 0
	}
	start, end = start+2*int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if start >= end || end > len(page) || bytes.Count(page[start:end], []byte{0}) == end-start {
		return 0, 0
	}
	return start, end
}

func (g *gaps) measure() (pageSize, pages int64, err error) {
	var size [2]byte
	info, err := g.file.Stat()
	if err == nil {
		_, err = g.file.ReadAt(size[:], 16)
	}
	if pageSize = int64(binary.BigEndian.Uint16(size[:])); err != nil || pageSize < 512 || info.Size()/pageSize >= maxTypedPages {
		return 0, 0, err
	}
	return pageSize, info.Size() / pageSize, nil
}

// wipe does a round's share. After a delete it goes round twice, since SQLite may renumber a page between its reading and its wiping.
func (g *gaps) wipe(ctx context.Context, w *writer, deleted bool) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.left == 0 && !deleted {
		return nil
	}
	pageSize, pages, err := g.measure()
	if deleted {
		g.left = 2 * pages
	}
	for budget := int64(gapRoundBytes); err == nil && pages > 0 && g.left > 0 && budget > 0; {
		g.next %= pages
		count := min(pages-g.next, g.left, (budget+pageSize-1)/pageSize)
		var dirty []int64
		dirty, err = g.find(pageSize, count)
		for some := range slices.Chunk(dirty, gapJobPages) {
			if wiped, err := g.zero(ctx, w, pageSize, some); err != nil || !wiped {
				return err
			}
		}
		if err == nil && len(dirty) > 0 {
			err = g.file.Sync()
		}
		g.next, g.left, budget = g.next+count, g.left-count, budget-count*pageSize
	}
	return err
}

// find holds up no write, so what it finds is only a hint.
func (g *gaps) find(pageSize, count int64) (dirty []int64, err error) {
	buffer := make([]byte, 64*pageSize)
	for page := g.next; page < g.next+count; page += 64 {
		n, err := g.file.ReadAt(buffer[:min(64, g.next+count-page)*pageSize], page*pageSize)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		for i := range int64(n) / pageSize {
			if _, end := gapOf(buffer[i*pageSize:][:pageSize]); end > 0 {
				dirty = append(dirty, page+i)
			}
		}
	}
	return dirty, nil
}

// zero runs in the writer's place, with the log empty, so the file has the only copy of each page. It reports false if a reader is in the way.
func (g *gaps) zero(ctx context.Context, w *writer, pageSize int64, pages []int64) (wiped bool, err error) {
	err = w.submit(&job{ctx: ctx, alone: true, fn: func(q querier) (err error) {
		if wiped, err = emptyLog(ctx, q); err != nil || !wiped {
			return err
		}
		page := make([]byte, pageSize)
		for _, number := range pages {
			if _, err := g.file.ReadAt(page, number*pageSize); err != nil {
				return err
			}
			start, end := gapOf(page)
			clear(page[start:end])
			if _, err := g.file.WriteAt(page[start:end], number*pageSize+int64(start)); err != nil {
				return err
			}
		}
		// The writer's cache would bring the old bytes back.
		return q.exec(ctx, "PRAGMA shrink_memory")
	}})
	return wiped, err
}
