package main

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

const (
	textBytes  = 400
	vocabulary = 30_000
	// stopwords is how many of the commonest words questions leave out. They stand for "the"
	// and "of", which a search would drop, but no search knows these made-up ones.
	stopwords     = 50
	questionWords = 4
)

// texts are made ahead, so that making them is not measured.
var (
	texts    []string
	textsMet atomic.Int64
)

func nextText() string { return texts[textsMet.Add(1)%int64(len(texts))] }

// makeWords returns made-up words, commonest first. As in English, the common ones are short.
func makeWords(random *rand.Rand) []string {
	words := make([]string, vocabulary)
	for rank := range words {
		for i := range 2 + int(math.Log2(float64(rank+1))/2.5) + random.IntN(2) {
			letters := []string{"bcdfghlmnprstw", "aeiou"}[i%2]
			words[rank] += string(letters[random.IntN(len(letters))])
		}
	}
	return words
}

func textSource() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

var lexicon = sync.OnceValue(func() []string { return makeWords(textSource()) })

// compose draws words by Zipf's law. It returns a text, and the ranks of the words that are whole in it.
func compose(words []string, random *rand.Rand) (string, []int) {
	zipf, text, ranks := rand.NewZipf(random, 1.07, 2.7, vocabulary-1), make([]byte, 0, textBytes+16), make([]int, 0, textBytes/4)
	for len(text) < textBytes {
		rank := int(zipf.Uint64())
		text, ranks = append(append(text, words[rank]...), ' '), append(ranks, rank)
	}
	return string(text[:textBytes]), ranks[:len(ranks)-1]
}

func makeTexts(count int) []string {
	random := textSource()
	words, made := makeWords(random), make([]string, count)
	for i := range made {
		made[i], _ = compose(words, random)
	}
	return made
}

func sourceOf(user string, n int) *rand.Rand {
	name := fnv.New64a()
	name.Write([]byte(user))
	const spread = 0x9e3779b97f4a7c15 // Keeps the seeds of neighbouring messages far apart.
	return rand.New(rand.NewPCG(name.Sum64(), uint64(n)*spread))
}

// textOf is a user's nth message. It is the same in every run, and unlike any other message.
func textOf(user string, n int) string {
	text, _ := compose(lexicon(), sourceOf(user, n))
	return text
}

// questionAbout takes a word from each quarter of a user's nth message, from its commonest words to its rarest.
func questionAbout(user string, n int) string {
	random := sourceOf(user, n)
	_, ranks := compose(lexicon(), random)
	slices.Sort(ranks)
	ranks = slices.DeleteFunc(slices.Compact(ranks), func(rank int) bool { return rank < stopwords })
	words := make([]string, questionWords)
	for i := range words {
		words[i] = lexicon()[ranks[(i*len(ranks)+random.IntN(len(ranks)))/questionWords]]
	}
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return strings.Join(words, " ")
}
