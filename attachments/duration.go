package attachments

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"

	"github.com/hansard-db/hansard/internal/chat"
)

const (
	// A duration is found within this many reads, of which only one is more than a header, or not at all.
	recordingReads = 1024
	longestSeconds = 365 * 24 * 60 * 60
)

var big, little = binary.BigEndian, binary.LittleEndian

// recording is an audio or video file. It reads as zeros past its end and once
// its reads are spent, so a damaged header needs no error of its own.
type recording struct {
	file  io.ReaderAt
	size  int64
	reads int
}

func (r *recording) at(offset int64, length int) []byte {
	part := make([]byte, length)
	if r.holds(offset) {
		r.reads++
		_, _ = r.file.ReadAt(part, offset)
	}
	return part
}

func (r *recording) holds(offset int64) bool {
	return offset >= 0 && offset < r.size && r.reads < recordingReads
}

// durationOf returns how long a recording says that it is, to the millisecond, or 0.
func durationOf(file io.ReaderAt, size int64) chat.Duration {
	// This also refuses what a division by a rate of zero gives.
	if seconds := (&recording{file: file, size: size}).seconds(); seconds > 0 && seconds <= longestSeconds {
		return chat.Duration(math.Round(seconds*1000)) * chat.Second / 1000
	}
	return 0
}

func (r *recording) seconds() float64 {
	start := r.afterID3()
	switch head := string(r.at(start, 12)); {
	case head[:4] == "RIFF" && head[8:] == "WAVE":
		return r.wav(start + 12)
	case head[:4] == "fLaC":
		return r.flac(start + 4)
	case head[:4] == "OggS":
		return r.ogg(start)
	case head[4:8] == "ftyp":
		return r.mp4(span{start, r.size})
	case head[:4] == "\x1a\x45\xdf\xa3":
		return r.webm(span{start, r.size})
	}
	return r.mp3(start)
}

// afterID3 returns where the file goes on after its leading tags, whose sizes have seven bits to a byte.
func (r *recording) afterID3() (offset int64) {
	for tag := r.at(0, 10); string(tag[:3]) == "ID3"; tag = r.at(offset, 10) {
		offset += 10 + int64(tag[6])<<21 + int64(tag[7])<<14 + int64(tag[8])<<7 + int64(tag[9])
		if hasFooter := tag[5]&0x10 != 0; hasFooter {
			offset += 10
		}
	}
	return offset
}

func (r *recording) wav(offset int64) float64 {
	for bytesPerSecond := uint32(0); r.holds(offset + 8); {
		chunk := r.at(offset, 20)
		length := int64(little.Uint32(chunk[4:]))
		switch offset += 8; string(chunk[:4]) {
		case "fmt ":
			bytesPerSecond = little.Uint32(chunk[16:])
		case "data":
			// A file that was written to a pipe claims the greatest length.
			return float64(min(length, r.size-offset)) / float64(bytesPerSecond)
		}
		offset += length + length%2
	}
	return 0
}

// flac reads the first block, STREAMINFO, which packs 20 bits of rate, 8 others and 36 of samples.
func (r *recording) flac(offset int64) float64 {
	if !r.holds(offset + 21) {
		return 0
	}
	packed := big.Uint64(r.at(offset+14, 8))
	return float64(packed&(1<<36-1)) / float64(packed>>44)
}

// ogg takes the codec from the first page, and the count of samples from the last.
func (r *recording) ogg(offset int64) float64 {
	const headerBytes, pageBytes = 27, 27 + 255 + 255*255
	first := r.at(offset, headerBytes)
	var rate, skipped float64
	switch packet := r.at(offset+headerBytes+int64(first[26]), 16); {
	case bytes.HasPrefix(packet, []byte("OpusHead")):
		rate, skipped = 48000, float64(little.Uint16(packet[10:]))
	case bytes.HasPrefix(packet, []byte("\x01vorbis")):
		rate = float64(little.Uint32(packet[12:]))
	default:
		return 0
	}
	length := min(r.size, pageBytes)
	tail := r.at(r.size-length, int(length))
	last := tail[max(0, bytes.LastIndex(tail, []byte("OggS\x00"))):]
	// A last page of another stream says nothing of this one.
	if len(last) < headerBytes || !bytes.Equal(last[14:18], first[14:18]) {
		return 0
	}
	return (float64(little.Uint64(last[6:])) - skipped) / rate
}
