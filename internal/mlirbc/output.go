package mlirbc

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// An output gathers the bytes of one section. It refers to large data, so that weights are never copied.
type output struct {
	pieces []string
	// size is the length of the pieces, which buf follows.
	size int
	buf  []byte
}

func (o *output) len() int { return o.size + len(o.buf) }

func (o *output) byte(b byte) { o.buf = append(o.buf, b) }

func (o *output) bool(b bool) { o.byte(byte(bit(b))) }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func appendWord(buf []byte, word uint64) []byte { return binary.LittleEndian.AppendUint64(buf, word) }

func (o *output) uint(value uint64) {
	switch length := (bits.Len64(value) + 6) / 7; {
	case length <= 1:
		o.byte(byte(value<<1 | 1))
	case length <= 8:
		o.buf = appendWord(o.buf, (value<<1|1)<<(length-1))[:len(o.buf)+length]
	default:
		o.buf = appendWord(append(o.buf, 0), value)
	}
}

func (o *output) count(n int) { o.uint(uint64(n)) }

func (o *output) int(value int64) { o.uint(uint64(value<<1 ^ value>>63)) }

func (o *output) flagged(value uint64, flag bool) { o.uint(value<<1 | bit(flag)) }

func (o *output) ints(values []int64) {
	o.count(len(values))
	for _, value := range values {
		o.int(value)
	}
}

func (o *output) bytes(data string) {
	const leastShared = 4 << 10
	if len(data) < leastShared {
		o.buf = append(o.buf, data...)
		return
	}
	o.pieces = append(o.all(), data)
	o.size += len(data)
}

func (o *output) blob(data string) {
	o.count(len(data))
	o.bytes(data)
}

func (o *output) pad(alignment int) {
	for o.len()%alignment != 0 {
		o.byte(paddingByte)
	}
}

// all returns everything so far.
func (o *output) all() []string {
	o.pieces = append(o.pieces, unsafe.String(unsafe.SliceData(o.buf), len(o.buf)))
	o.size += len(o.buf)
	o.buf = o.buf[len(o.buf):]
	return o.pieces
}

func (o *output) append(other *output) {
	for _, piece := range other.all() {
		o.bytes(piece)
	}
}

// section appends data under an id. Its alignment counts from the start of o.
func (o *output) section(id byte, alignment int, data *output) {
	if alignment > 1 {
		id |= alignedSection
	}
	o.byte(id)
	o.count(data.len())
	if alignment > 1 {
		o.count(alignment)
		o.pad(alignment)
	}
	o.append(data)
}

// nestedSection appends a section in place, with room for any length. write must not add large data.
func (o *output) nestedSection(id byte, write func()) {
	const lengthSize = 5
	o.byte(id)
	at := len(o.buf)
	o.buf = append(o.buf, make([]byte, lengthSize)...)
	write()
	length := uint64(len(o.buf) - at - lengthSize)
	copy(o.buf[at:at+lengthSize], appendWord(nil, (length<<1|1)<<(lengthSize-1)))
}
