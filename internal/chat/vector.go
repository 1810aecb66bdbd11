package chat

import (
	"encoding/binary"
	"math"
)

// MaxDimensions is the longest embedding.
const MaxDimensions = 16_384

// Vector is an embedding's direction, quantised: a little-endian float32
// scale, and then for each dimension a byte that is 128 more than its value in steps of that scale.
type Vector []byte

const scaleBytes = 4

// Quantise returns nil for an embedding that has no direction.
func Quantise(embedding []float32) Vector {
	var peak, squares float64
	for _, x := range embedding {
		peak = max(peak, math.Abs(float64(x)))
	}
	if peak == 0 || math.IsInf(peak, 0) || math.IsNaN(peak) {
		return nil
	}
	v := make(Vector, scaleBytes+len(embedding))
	for i, x := range embedding {
		steps := math.Round(float64(x) / peak * 127)
		v[scaleBytes+i], squares = byte(steps+128), squares+steps*steps
	}
	binary.LittleEndian.PutUint32(v, math.Float32bits(float32(1/math.Sqrt(squares))))
	return v
}

// Codes returns a byte for each dimension.
func (v Vector) Codes() []byte { return v[scaleBytes:] }

// Scale is what one step is worth, in a vector of length 1.
func (v Vector) Scale() float32 { return math.Float32frombits(binary.LittleEndian.Uint32(v)) }

// Cosine compares two vectors of as many dimensions.
func (v Vector) Cosine(other Vector) float64 {
	sum, codes := 0, other.Codes()
	for i, code := range v.Codes() {
		sum += (int(code) - 128) * (int(codes[i]) - 128)
	}
	return float64(sum) * float64(v.Scale()) * float64(other.Scale())
}

// TextDigest stands for a text in the rows of its vectors.
func TextDigest(parts ...string) int64 {
	bytes := make([][]byte, len(parts))
	for i, part := range parts {
		bytes[i] = []byte(part)
	}
	return int64(binary.BigEndian.Uint64(Digest(bytes...)))
}
