package tests

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/hansard-db/hansard/internal/apptest"
)

func near(c apptest.Client, embedding any, more object) apptest.Reply {
	if more == nil {
		more = object{}
	}
	more["embedding"] = embedding
	return c.Post("/v1/recall", more)
}

func TestCallersOwnVectorsNeedNoEndpointAndNoWorker(t *testing.T) {
	_, ana := start(t, apptest.NoWorkers)
	ana.Put(prefs, `{"embedding_dim":3}`).Want(201)
	for key, vector := range map[string]string{"east": "[9,0,0]", "north-east": "[1,1,0]", "north": "[0,1,0]", "nowhere": "[0,0,0]"} {
		ana.Put(prefs+"/entries/"+key, `{"content":"`+key+`","embedding":`+vector+`}`).Want(201)
	}
	ana.Put("/v1/namespaces/flat/entries/short", `{"content":"short","embedding":[1,0]}`).Want(201)
	near(ana, []float64{1, 0.1, 0}, nil).Lists("entry.key", "east", "north-east")
	near(ana, []float64{1, 0}, nil).Lists("entry.key", "short")
	near(ana, []float64{1, 0, 0, 0}, nil).Refused(400, "embedding")
	near(ana, []float64{0, 0, 0}, nil).Refused(400, "embedding")
	near(ana, []float64{}, nil).Refused(400, "embedding")

	// A vector belongs to its version.
	ana.Patch(prefs+"/entries/east", `{"content":"moved"}`).Want(200)
	near(ana, []float64{1, 0, 0}, nil).Lists("entry.key", "north-east")
	ana.Post(prefs+"/entries/east/revert", `{"version":1}`).Want(200)
	near(ana, []float64{1, 0, 0}, nil).Lists("entry.key", "east", "north-east")
}

func TestAnEntryWithItsOwnVectorIsNotSentToTheEndpoint(t *testing.T) {
	app, ana, model := startEmbedding(t)
	ana.Put(drink, `{"content":"oolong","embedding":[1,2]}`).Want(201)
	app.Settle()
	equal(t, "calls", len(model.Calls()), 0)
}

func TestNearDuplicatesAreSpreadOutAndFiltersComeFirst(t *testing.T) {
	_, ana := start(t, apptest.NoWorkers)
	for i := range 150 {
		ana.Put(fmt.Sprint("/v1/namespaces/crowd/entries/copy", i), object{"content": "copy", "embedding": []float64{1, 0.1, float64(i) / 1e4}}).Want(201)
	}
	ana.Put(drink, `{"content":"far","tags":["t"],"embedding":[1,3,0]}`).Want(201)
	near(ana, []float64{1, 0, 0}, object{"limit": 1, "tags": []string{"t"}}).Lists("entry.key", "drink")

	for key, vector := range map[string]string{"a": "[1,0.2]", "b": "[1,0.21]", "c": "[1,0.22]", "other": "[1,-0.6]"} {
		ana.Put(prefs+"/entries/"+key, `{"content":"x","embedding":`+vector+`}`).Want(201)
	}
	near(ana, []float64{1, 0}, object{"limit": 2}).Lists("entry.key", "a", "other")
}

func TestRecallAgreesWithAnExactScanWhateverTheCacheHolds(t *testing.T) {
	for _, room := range []int64{1 << 20, 12 << 10, 1} {
		t.Run(fmt.Sprint(room), func(t *testing.T) {
			app, ana := start(t, apptest.NoWorkers, func(c *apptest.Config) { c.Limits.VectorCacheBytes = room })
			random, stored := rand.New(rand.NewPCG(4, uint64(room))), map[string][]float64{}
			vector := func() []float64 {
				v := make([]float64, 61)
				for i := range v {
					v[i] = random.NormFloat64()
				}
				return v
			}
			for step := range 450 {
				key := fmt.Sprint("k", random.IntN(2000))
				if step%10 == 9 {
					key = nearestTo(vector(), stored)[0]
					ana.Delete(prefs + "/entries/" + key).Want(204)
					delete(stored, key)
				} else {
					stored[key] = vector()
					ana.Put(prefs+"/entries/"+key, object{"content": "x", "embedding": stored[key]})
				}
				if question := vector(); step%15 == 14 {
					// Two that are equally near, but for quantising, may change places.
					best, got := nearestTo(question, stored)[0], near(ana, question, object{"limit": 1}).Want(200).Text("data.0.entry.key")
					if stored[got] == nil || cosine(question, stored[best])-cosine(question, stored[got]) > 0.005 {
						t.Fatalf("step %d: got %q, want %q", step, got, best)
					}
				}
			}
			held, _ := strconv.ParseFloat(regexp.MustCompile(`(?m)^hansard_vector_cache_bytes (.*)`).FindStringSubmatch(string(app.Operator().Get("/metrics").Body))[1], 64)
			if held > float64(room) || (held == 0) != (room == 1) {
				t.Errorf("the cache holds %v bytes of %d", held, room)
			}
		})
	}
}

func cosine(a, b []float64) float64 {
	var dot, aa, bb float64
	for i := range a {
		dot, aa, bb = dot+a[i]*b[i], aa+a[i]*a[i], bb+b[i]*b[i]
	}
	return dot / math.Sqrt(aa*bb)
}

func nearestTo(question []float64, stored map[string][]float64) (keys []string) {
	for key := range stored {
		keys = append(keys, key)
	}
	slices.SortFunc(keys, func(a, b string) int { return cmp.Compare(cosine(question, stored[b]), cosine(question, stored[a])) })
	return keys
}

func TestRecallCountsAnAccessAndRenewsStrengthButSearchDoesNot(t *testing.T) {
	app, ana := start(t)
	ana.Put(drink, `{"content":"tea","ttl":"100d"}`).Want(201)
	app.Advance(30 * 24 * time.Hour)
	find(ana, "tea").Lists("entry.key", "drink")
	app.Restart()
	before := ana.Get(drink).Has(`{"access_count":0,"strength":0.5,"recalled_at":null}`)

	ask(ana, "tea?", nil)
	app.Until("the access is counted", func() bool { return ana.Get(drink).Int("access_count") == 1 })
	ana.Get(drink).Has(`{"strength":1,"version":1,"expires_at":` + before.Raw("expires_at") + `}`)

	say(ana, "c", "m", "tea?")
	ana.Post(conversation+"/context", `{"max_tokens":500,"namespaces":["prefs"]}`).Want(200)
	app.Restart() // What waits is written at the end.
	app.Advance(30 * 24 * time.Hour)
	ana.Get(drink).Has(`{"access_count":2,"strength":0.5}`)
}
