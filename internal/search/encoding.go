package search

import (
	"encoding/binary"
	"errors"
)

var errDamaged = errors.New("the search index is damaged")

// decoder reads varints and strings. After the first fault it yields zeros,
// and err says so.
type decoder struct {
	data []byte
	err  error
}

func (d *decoder) more() bool { return len(d.data) > 0 }

func (d *decoder) fail() { d.data, d.err = nil, errDamaged }

func (d *decoder) uint() uint64 {
	if len(d.data) > 0 && d.data[0] < 0x80 {
		value := d.data[0]
		d.data = d.data[1:]
		return uint64(value)
	}
	value, size := binary.Uvarint(d.data)
	if size <= 0 {
		d.fail()
		return 0
	}
	d.data = d.data[size:]
	return value
}

func (d *decoder) int() int64 {
	zigzag := d.uint()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

func (d *decoder) bytes() []byte {
	size := d.uint()
	if size > uint64(len(d.data)) {
		d.fail()
		return nil
	}
	value := d.data[:size]
	d.data = d.data[size:]
	return value
}

func appendBytes[T string | []byte](dst []byte, value T) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(value))), value...)
}

// encodeSorted writes ascending numbers as their differences.
func encodeSorted[T ~int64 | ~int32](values []T) (data []byte) {
	var previous T
	for _, value := range values {
		data, previous = binary.AppendVarint(data, int64(value-previous)), value
	}
	return data
}

func decodeSorted[T ~int64 | ~int32](data []byte) (values []T, err error) {
	d := decoder{data: data}
	for value := T(0); d.more(); {
		value += T(d.int())
		values = append(values, value)
	}
	return values, d.err
}
