package store

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/hugepage"
)

// Data holds the elements of a dense attribute: little-endian, each in a whole number of bytes with the spare bits zero.
// Hex from the source is decoded only when its values are needed.
type Data struct {
	hex      string
	decoding sync.Once
	bytes    string

	summing sync.Once
	sums    []int64 // see Attr.SumBefore
}

// RawData returns data that shares bytes, which must not change afterwards.
func RawData(bytes []byte) *Data {
	return &Data{bytes: unsafe.String(unsafe.SliceData(bytes), len(bytes))}
}

// SharedData returns data that shares the bytes of a string.
func SharedData(bytes string) *Data { return &Data{bytes: bytes} }

// HexData returns the data that an even number of valid hex digits spell.
func HexData(digits string) *Data { return &Data{hex: digits} }

// Hex returns the digits that the data was made from, if any.
func (d *Data) Hex() string { return d.hex }

// Len returns the number of bytes.
func (d *Data) Len() int {
	if d.hex != "" {
		return len(d.hex) / 2
	}
	return len(d.bytes)
}

// Bytes returns all the bytes.
func (d *Data) Bytes() string {
	if d.hex != "" {
		d.decoding.Do(func() { d.bytes = d.Slice(0, d.Len()) })
	}
	return d.bytes
}

// Slice returns some of the bytes, without decoding the rest.
func (d *Data) Slice(from, to int) string {
	if d.hex == "" {
		return d.bytes[from:to]
	}
	return RawData(decodeHex(d.hex[2*from : 2*to])).bytes
}

// decodeHex is hex.DecodeString for digits that have been checked. It takes eight at a time, since weights come this way.
func decodeHex(digits string) []byte {
	const ones = 0x0101010101010101
	decoded := hugepage.Make(len(digits) / 2)
	rest := decoded
	for ; len(digits) >= 8; digits, rest = digits[8:], rest[4:] {
		word := binary.LittleEndian.Uint64([]byte(digits[:8]))
		word = word&(0xF*ones) + word>>6&ones*9 // a letter has bit 6 set, and its low bits are 9 less than its value
		word = (word<<4 | word>>8) & 0x00FF00FF00FF00FF
		word = (word | word>>8) & 0x0000FFFF0000FFFF
		binary.LittleEndian.PutUint32(rest, uint32(word|word>>16))
	}
	_, _ = hex.Decode(rest, []byte(digits))
	return decoded
}

// hash samples large data, so that interning a model's weights does not read them.
func (d *Data) hash(h hasher) hasher {
	const samples, sampleSize = 64, 32
	size := d.Len()
	if size <= samples*sampleSize {
		return h.text(d.Slice(0, size))
	}
	for i := range samples {
		from := (size - sampleSize) / (samples - 1) * i
		h = h.text(d.Slice(from, from+sampleSize))
	}
	return h
}

func (d *Data) equal(o *Data) bool {
	if d == o || d == nil || o == nil {
		return d == o
	}
	return d.hex != "" && d.hex == o.hex || d.Len() == o.Len() && d.Bytes() == o.Bytes()
}

// repeats reports whether the data is its first size bytes over and over, in which case a shift by size changes nothing.
func (d *Data) repeats(size int) bool {
	if d.hex != "" {
		return strings.EqualFold(d.hex[2*size:], d.hex[:len(d.hex)-2*size])
	}
	return d.bytes[size:] == d.bytes[:len(d.bytes)-size]
}

// StorageSize returns the bytes that one element of type t takes in Data.
func (t *Type) StorageSize() int {
	if t.Kind == ComplexType {
		return 2 * t.Elem.StorageSize()
	}
	return (t.BitWidth() + 7) / 8
}

// Dense returns dense elements of the shaped type t. data holds every element, or one for them all.
func (c *Context) Dense(t *Type, data *Data) *Attr {
	size := t.Elem.StorageSize()
	splat := data.Len() >= size && data.Len() > 0 && data.repeats(size)
	if splat {
		data = &Data{bytes: data.Slice(0, size)}
	}
	return c.Attr(&Attr{Kind: DenseAttr, Type: t, Data: data, Splat: splat})
}

// DenseInts returns dense elements of a shaped type of integers that are at most 64 bits wide.
func (c *Context) DenseInts(t *Type, values []int64) *Attr {
	return c.Dense(t, RawData(appendInts(nil, t.Elem, values)))
}

// IntArray returns array<elem: values>, for an integer type that is at most 64 bits wide.
func (c *Context) IntArray(elem *Type, values ...int64) *Attr {
	// Most are segment sizes that are known already, and finding those takes no memory.
	bytes := appendInts(make([]byte, 0, 128), elem, values)
	text := unsafe.String(unsafe.SliceData(bytes), len(bytes))
	isSame := func(a *Attr) bool { return a.Kind == DenseArrayAttr && a.Value == elem && a.Data.Bytes() == text }
	if found := c.attrs.find(uint64(hashHead(DenseArrayAttr, nil, elem, 0).text(text)), isSame); found != nil {
		return found
	}
	return c.Attr(&Attr{Kind: DenseArrayAttr, Value: elem, Data: SharedData(string(bytes))})
}

func appendInts(bytes []byte, elem *Type, values []int64) []byte {
	size, spare := elem.StorageSize(), 64-elem.BitWidth()
	bytes = slices.Grow(bytes, size*len(values)+8)
	for _, value := range values {
		bytes = binary.LittleEndian.AppendUint64(bytes, uint64(value)<<spare>>spare)[:len(bytes)+size]
	}
	return bytes
}

// ElemType returns the element type of a dense array or of elements, and otherwise nil.
func (a *Attr) ElemType() *Type {
	switch a.Kind {
	case DenseArrayAttr:
		return a.Value
	case DenseAttr, DenseStringsAttr, DenseResourceAttr, SparseAttr:
		return a.Type.Elem
	}
	return nil
}

// Len returns the number of elements of an array, a dense array or dense elements, and 0 for nil.
func (a *Attr) Len() int {
	switch {
	case a == nil:
		return 0
	case a.Kind == DenseArrayAttr:
		return a.Data.Len() / max(1, a.Value.StorageSize())
	case a.Kind == DenseAttr || a.Kind == DenseStringsAttr:
		return int(a.Type.NumElements())
	}
	return len(a.Elems)
}

// IntAt returns element i of an array, a dense array or dense elements of integers, cut to 64 bits.
func (a *Attr) IntAt(i int) int64 {
	if a.Data == nil {
		return a.Elems[i].Int
	}
	if a.Splat {
		i = 0
	}
	elem := a.ElemType()
	if elem == a.ctx.I32 { // as in every list of segment sizes
		return int64(int32(binary.LittleEndian.Uint32([]byte(a.Data.Bytes()[4*i:][:4]))))
	}
	size := elem.StorageSize()
	var word [8]byte
	copy(word[:], a.Data.Bytes()[i*size:][:size])
	return elem.wrap(int64(binary.LittleEndian.Uint64(word[:])))
}

// SumBefore returns the sum of the first i elements of a dense array of integers. After one call it takes constant time.
func (a *Attr) SumBefore(i int) int64 {
	d := a.Data
	d.summing.Do(func() {
		d.sums = make([]int64, a.Len()+1)
		for j := range a.Len() {
			d.sums[j+1] = d.sums[j] + a.IntAt(j)
		}
	})
	return d.sums[i]
}

// IntValues returns every IntAt. It writes a splat out in full, so callers check Len first.
func (a *Attr) IntValues() []int64 {
	values := make([]int64, a.Len())
	for i := range values {
		values[i] = a.IntAt(i)
	}
	return values
}
