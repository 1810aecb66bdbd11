package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strconv"
	"sync"
	"text/tabwriter"
	"time"
)

const (
	dimensions = 768
	questions  = 200
	clusters   = 200
)

// shape makes vectors of length 1.
type shape struct {
	name string
	next func(*rand.Rand) []float32
}

func gaussian(random *rand.Rand, around []float32, spread float64) []float32 {
	v, squares := make([]float32, dimensions), 0.0
	for i := range v {
		v[i] = around[i] + float32(random.NormFloat64()*spread/math.Sqrt(dimensions))
		squares += float64(v[i] * v[i])
	}
	for i := range v {
		v[i] /= float32(math.Sqrt(squares))
	}
	return v
}

// shapes are noise, and what is hard about models' vectors: topics, a mean that all share, and a few large dimensions.
func shapes() []shape {
	random, origin := rand.New(rand.NewPCG(1, 1)), make([]float32, dimensions)
	mean := gaussian(random, origin, 1)
	mean[0], mean[1], mean[2] = 0.4, -0.3, 0.3
	centres := make([][]float32, clusters)
	for i := range centres {
		centres[i] = gaussian(random, mean, 1)
	}
	return []shape{
		{"random", func(r *rand.Rand) []float32 { return gaussian(r, origin, 1) }},
		{"clustered", func(r *rand.Rand) []float32 { return gaussian(r, centres[r.IntN(clusters)], 0.7) }},
	}
}

// measureVectors gives one user entries with their own vectors, and compares recall with an exact scan of the floats.
func measureVectors(p peer, folder string, count int) error {
	texts = makeTexts(count + questions)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%d × %d\tTop-10 agreement %%\tFirst ms\tVector ms\tp99\tHybrid ms\tp99\tWords ms\tCache MB\tRSS before MB\tafter\n", count, dimensions)
	for _, shape := range shapes() {
		s, err := p.start(folder)
		if err != nil {
			return err
		}
		row, err := measureShape(s, shape, count)
		if s.stop(); err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%s\n", shape.name, row)
	}
	return table.Flush()
}

func measureShape(s server, shape shape, count int) (string, error) {
	random, stored := rand.New(rand.NewPCG(2, 2)), make([][]float32, count)
	for i := range stored {
		stored[i] = shape.next(random)
	}
	if err := storeVectors(s, stored); err != nil {
		return "", err
	}
	const rss, p99 = "process_resident_memory_bytes", questions*99/100 - 1
	m := meter{server: s}
	before, err := m.read(rss), m.err
	var agreed float64
	var alone, hybrid, words []float64
	for i := 0; err == nil && i < questions; i++ {
		question, text := shape.next(random), fmt.Sprintf("%.60s", texts[count+i])
		found, failed := timedRecall(s, map[string]any{"embedding": question}, &alone)
		_, failedHybrid := timedRecall(s, map[string]any{"embedding": question, "query": text}, &hybrid)
		_, failedWords := timedRecall(s, map[string]any{"query": text}, &words)
		err = errors.Join(failed, failedHybrid, failedWords)
		for _, best := range exactTop(question, stored) {
			if slices.Contains(found, strconv.Itoa(best)) {
				agreed += 100.0 / recallLimit / questions
			}
		}
	}
	after, cache := m.read(rss), m.read("hansard_vector_cache_bytes")
	if err := errors.Join(err, m.err); err != nil {
		return "", err
	}
	first := alone[0]
	for _, millis := range [][]float64{alone, hybrid, words} {
		slices.Sort(millis)
	}
	return fmt.Sprintf("%.1f\t%.0f\t%.1f\t%.1f\t%.1f\t%.1f\t%.1f\t%.0f\t%.0f\t%.0f", agreed, first, median(alone), alone[p99], median(hybrid), hybrid[p99], median(words),
		cache/1e6, before/1e6, after/1e6), nil
}

func storeVectors(s server, stored [][]float32) error {
	const writers = 8
	var group sync.WaitGroup
	errs := make([]error, writers)
	for w := range writers {
		group.Go(func() {
			for i := w; errs[w] == nil && i < len(stored); i += writers {
				body, _ := json.Marshal(map[string]any{"content": texts[i], "embedding": stored[i]})
				_, errs[w] = s.call(s.key, http.MethodPut, fmt.Sprint("/v1/namespaces/n/entries/", i), string(body))
			}
		})
	}
	group.Wait()
	return errors.Join(errors.Join(errs...), s.settle())
}

func timedRecall(s server, request map[string]any, millis *[]float64) (keys []string, err error) {
	sent, _ := json.Marshal(request)
	began := time.Now()
	body, err := s.call(s.key, http.MethodPost, "/v1/recall", string(sent))
	*millis = append(*millis, time.Since(began).Seconds()*1000)
	var reply struct {
		Data []struct{ Entry struct{ Key string } }
	}
	err = errors.Join(err, json.Unmarshal(body, &reply))
	for _, hit := range reply.Data {
		keys = append(keys, hit.Entry.Key)
	}
	return keys, err
}

func exactTop(question []float32, stored [][]float32) []int {
	cosines, order := make([]float32, len(stored)), make([]int, len(stored))
	for i, v := range stored {
		var sum float32
		for d, x := range v {
			sum += x * question[d]
		}
		cosines[i], order[i] = sum, i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(cosines[b], cosines[a]) })
	return order[:min(recallLimit, len(order))]
}
