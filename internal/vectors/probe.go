// Package vectors finds which of a user's quantised embeddings lie near a question's.
package vectors

import (
	"encoding/binary"
	"math"

	"github.com/hansard-db/hansard/internal/chat"
)

// A probe's coarse form has 63 levels, so that four products of it with bytes add up to less than 1<<16.
const (
	coarseZero = 31
	evenBytes  = 0x00ff00ff00ff00ff
)

// Probe is a question's embedding, made ready to be compared with many vectors.
type Probe struct {
	unit []float32
	// lanes holds two words for every eight dimensions: the coarse values of the even
	// ones and of the odd ones, in 16 bits each and in reverse. Multiplying one by four
	// of a vector's bytes leaves their dot product in the top 16 bits.
	lanes [][2]uint64
	// offset is what the vectors' bias of 128 adds to a coarse dot product.
	offset int32
}

// NewProbe returns nil for an embedding that has no direction.
func NewProbe(embedding []float32) *Probe {
	var peak, squares float64
	for _, x := range embedding {
		peak, squares = max(peak, math.Abs(float64(x))), squares+float64(x)*float64(x)
	}
	if peak == 0 || math.IsInf(peak, 0) || math.IsNaN(peak) {
		return nil
	}
	p := &Probe{unit: make([]float32, len(embedding)), lanes: make([][2]uint64, wordsFor(len(embedding)))}
	for i, x := range embedding {
		p.unit[i] = float32(float64(x) / math.Sqrt(squares))
		coarse := int32(math.Round(float64(x) / peak * coarseZero))
		p.lanes[i/8][i%2] |= uint64(coarse+coarseZero) << (48 - 16*(i%8/2))
		p.offset += 128 * coarse
	}
	return p
}

func wordsFor(dimensions int) int { return (dimensions + 7) / 8 }

// Dimensions returns the length of the vectors that it can be compared with.
func (p *Probe) Dimensions() int { return len(p.unit) }

// Cosine is as exact as the vector is.
func (p *Probe) Cosine(v chat.Vector) float64 {
	var sum float32
	for i, code := range v.Codes() {
		sum += p.unit[i] * (float32(code) - 128)
	}
	return float64(sum * v.Scale())
}

// Near is a vector, with a figure that orders it among others for one probe, nearly as its cosine would.
type Near struct {
	Ref      chat.Ref
	Nearness float32
}

// block holds vectors of one length side by side. It does not change once others can see it.
type block struct {
	dimensions int
	heads      []head
	words      []uint64
}

type head struct {
	ref   chat.Ref
	scale float32
	// sum is that of the vector's bytes.
	sum int32
}

func (b *block) add(ref chat.Ref, v chat.Vector) {
	h, codes := head{ref: ref, scale: v.Scale()}, v.Codes()
	for _, code := range codes {
		h.sum += int32(code)
	}
	for ; len(codes) >= 8; codes = codes[8:] {
		b.words = append(b.words, binary.LittleEndian.Uint64(codes))
	}
	if len(codes) > 0 {
		var last [8]byte
		copy(last[:], codes)
		b.words = append(b.words, binary.LittleEndian.Uint64(last[:]))
	}
	b.heads = append(b.heads, h)
}

func (b *block) bytes() int64 { return 16*int64(cap(b.heads)) + 8*int64(cap(b.words)) }

// scan appends those of a block's vectors that are wanted.
func (p *Probe) scan(b *block, wanted func(chat.Ref) bool, found []Near) []Near {
	if b.dimensions != p.Dimensions() {
		return found
	}
	width := len(p.lanes)
	for i, h := range b.heads {
		if wanted(h.ref) {
			dot := coarseDot(b.words[i*width:(i+1)*width], p.lanes) - coarseZero*h.sum - p.offset
			found = append(found, Near{h.ref, float32(dot) * h.scale})
		}
	}
	return found
}

func coarseDot(words []uint64, lanes [][2]uint64) int32 {
	var sum uint64
	lanes = lanes[:len(words)]
	for i, word := range words {
		sum += (word&evenBytes*lanes[i][0])>>48 + (word>>8&evenBytes*lanes[i][1])>>48
	}
	return int32(sum)
}
