package attachments

// mp3Frame is what the header of a frame of MPEG audio layer III says.
type mp3Frame struct {
	bitsPerSecond, samplesPerSecond, samples, length int64
	// body is where its content starts, after the side information.
	body int64
}

var (
	mpeg1Kilobits = [16]int64{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	mpeg2Kilobits = [16]int64{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	// mpegRates is by version (2.5, reserved, 2 and 1), and then by the header's index.
	mpegRates = [4][4]int64{{11025, 12000, 8000}, {}, {22050, 24000, 16000}, {44100, 48000, 32000}}
)

func (r *recording) mp3Frame(offset int64) (f mp3Frame, ok bool) {
	header := r.at(offset, 4)
	version, mono := header[1]>>3&3, header[3]>>6 == 3
	kilobits, side := mpeg2Kilobits, [2]int64{17, 9}
	if f.samples = 576; version == 3 {
		f.samples, kilobits, side = 1152, mpeg1Kilobits, [2]int64{32, 17}
	}
	if f.body = offset + 4 + side[0]; mono {
		f.body = offset + 4 + side[1]
	}
	f.bitsPerSecond, f.samplesPerSecond = 1000*kilobits[header[2]>>4], mpegRates[version][header[2]>>2&3]
	if header[0] != 0xff || header[1]&0xe6 != 0xe2 || f.bitsPerSecond == 0 || f.samplesPerSecond == 0 {
		return f, false
	}
	f.length = f.samples/8*f.bitsPerSecond/f.samplesPerSecond + int64(header[2]>>1&1)
	return f, true
}

// mp3 takes the count of frames that an encoder leaves in the first one, if it has.
func (r *recording) mp3(offset int64) float64 {
	first, ok := r.mp3Frame(offset)
	if !ok {
		return 0
	}
	perFrame := float64(first.samples) / float64(first.samplesPerSecond)
	if tag := r.at(first.body, 12); (string(tag[:4]) == "Xing" || string(tag[:4]) == "Info") && tag[7]&1 != 0 {
		return float64(big.Uint32(tag[8:])) * perFrame
	}
	if tag := r.at(offset+36, 18); string(tag[:4]) == "VBRI" {
		return float64(big.Uint32(tag[14:])) * perFrame
	}
	return r.constantMP3(offset, first.bitsPerSecond)
}

// constantMP3 divides the size by the bit rate, provided that the first frames all have it.
func (r *recording) constantMP3(start, bitsPerSecond int64) float64 {
	const sampled, trailerBytes = 256, 128
	end, frames := r.size, 0
	if string(r.at(end-trailerBytes, 3)) == "TAG" {
		end -= trailerBytes
	}
	for offset := start; frames < sampled && offset+4 <= end; frames++ {
		frame, ok := r.mp3Frame(offset)
		if !ok || frame.bitsPerSecond != bitsPerSecond {
			return 0
		}
		offset += frame.length
	}
	if frames < 2 {
		return 0
	}
	return float64(end-start) * 8 / float64(bitsPerSecond)
}
