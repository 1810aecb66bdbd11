package main

import (
	"math"
	"math/rand/v2"
	"sync/atomic"
)

const (
	textBytes  = 400
	vocabulary = 30_000
)

// texts are made ahead, so that making them is not measured.
var (
	texts    []string
	textsMet atomic.Int64
)

func nextText() string { return texts[textsMet.Add(1)%int64(len(texts))] }

// makeTexts draws made-up words by Zipf's law. As in English, the common ones are short.
func makeTexts(count int) []string {
	random := rand.New(rand.NewPCG(1, 1))
	words := make([][]byte, vocabulary)
	for rank := range words {
		for i := range 2 + int(math.Log2(float64(rank+1))/2.5) + random.IntN(2) {
			letters := []string{"bcdfghlmnprstw", "aeiou"}[i%2]
			words[rank] = append(words[rank], letters[random.IntN(len(letters))])
		}
	}
	ranks, made := rand.NewZipf(random, 1.07, 2.7, vocabulary-1), make([]string, count)
	for i := range made {
		var text []byte
		for len(text) < textBytes {
			text = append(append(text, words[ranks.Uint64()]...), ' ')
		}
		made[i] = string(text[:textBytes])
	}
	return made
}
