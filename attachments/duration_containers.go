package attachments

import (
	"math"
	"math/bits"
)

// span is the content of a box or an element. A missing one is empty.
type span struct{ start, end int64 }

func (s span) length() int64 { return s.end - s.start }

// cut returns the part of a span that has a claimed length, or as much as there is.
func (s span) cut(length uint64) span {
	if s.length() > 0 && length < uint64(s.length()) {
		s.end = s.start + int64(length)
	}
	return s
}

// mp4 reads the movie's header. That of a fragmented file leaves the fragments out, so only its "mehd" counts.
func (r *recording) mp4(file span) float64 {
	movie := r.box(file, "moov")
	header := r.box(movie, "mvhd")
	if header.length() < 32 {
		return 0
	}
	fields := r.at(header.start, 32)
	scale, duration := fields[12:16], fields[16:20]
	if isWide := fields[0] == 1; isWide {
		scale, duration = fields[20:24], fields[24:32]
	}
	if extension := r.box(movie, "mvex"); extension.length() > 0 {
		whole := r.box(extension, "mehd")
		duration = r.number(span{whole.start + 4, whole.end})
	}
	if unknown := uint64(1)<<(8*len(duration)) - 1; unsigned(duration) == unknown {
		return 0
	}
	return float64(unsigned(duration)) / float64(unsigned(scale))
}

func (r *recording) box(within span, name string) span {
	for rest := within; rest.length() >= 8 && r.holds(rest.start); {
		header := r.at(rest.start, 16)
		length, headerBytes := unsigned(header[:4]), int64(8)
		switch length {
		case 0:
			length = math.MaxUint64
		case 1:
			length, headerBytes = unsigned(header[8:]), 16
		}
		content := span{rest.start + headerBytes, rest.cut(length).end}
		if content.length() < 0 {
			break
		}
		if string(header[4:8]) == name {
			return content
		}
		rest.start = content.end
	}
	return span{}
}

// webm reads the segment's information, whose duration is a float of ticks.
func (r *recording) webm(file span) float64 {
	const segmentID, infoID, scaleID, durationID = "\x18\x53\x80\x67", "\x15\x49\xa9\x66", "\x2a\xd7\xb1", "\x44\x89"
	info, tick := r.element(r.element(file, segmentID), infoID), 1e-3
	if scale := r.number(r.element(info, scaleID)); scale != nil {
		tick = float64(unsigned(scale)) / 1e9
	}
	switch ticks := r.number(r.element(info, durationID)); len(ticks) {
	case 4:
		return tick * float64(math.Float32frombits(big.Uint32(ticks)))
	case 8:
		return tick * math.Float64frombits(big.Uint64(ticks))
	}
	return 0
}

// element finds one by its id. The leading zeros of an id, and of a length, say how many more bytes it has.
func (r *recording) element(within span, id string) span {
	for rest := within; rest.length() > 0 && r.holds(rest.start); {
		header := r.at(rest.start, 20)
		idBytes := bits.LeadingZeros8(header[0]) + 1
		lengthBytes := bits.LeadingZeros8(header[idBytes]) + 1
		if idBytes > 4 || lengthBytes > 8 {
			break
		}
		unknown := uint64(1)<<(7*lengthBytes) - 1
		length := unsigned(header[idBytes:idBytes+lengthBytes]) & unknown
		if length == unknown {
			length = math.MaxUint64
		}
		content := span{rest.start + int64(idBytes+lengthBytes), rest.end}.cut(length)
		if string(header[:idBytes]) == id {
			return content
		}
		rest.start = content.end
	}
	return span{}
}

// number returns a span's bytes if they are few enough to be one.
func (r *recording) number(s span) []byte {
	if s.length() < 1 || s.length() > 8 {
		return nil
	}
	return r.at(s.start, int(s.length()))
}

func unsigned(bigEndian []byte) (value uint64) {
	for _, b := range bigEndian {
		value = value<<8 | uint64(b)
	}
	return value
}
