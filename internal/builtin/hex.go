package builtin

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unsafe"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const eachByte = 0x0101010101010101

// HexEnd returns the offset of the first byte from offset on that is no hex digit. It runs at the speed of memory.
func HexEnd(text string, offset int) int {
	const step, highBits = 32, 0x80 * eachByte
	rest := unsafe.Slice(unsafe.StringData(text), len(text))[offset:]
	for len(rest) >= step && hexBytes(rest)&hexBytes(rest[8:])&hexBytes(rest[16:])&hexBytes(rest[24:])&highBits == highBits {
		rest = rest[step:]
	}
	for len(rest) > 0 && ascii.IsHexDigit(rest[0]) {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

// hexBytes sets the high bit of all of eight bytes only if each is a hex digit.
// Adding 0x80-c to an ASCII byte sets its high bit if it is at least c.
func hexBytes(text []byte) uint64 {
	word := binary.LittleEndian.Uint64(text)
	lower := word | 0x20*eachByte
	digits := (word + (0x80-'0')*eachByte) &^ (word + (0x7F-'9')*eachByte)
	letters := (lower + (0x80-'a')*eachByte) &^ (lower + (0x7F-'f')*eachByte)
	return (digits | letters) &^ word
}

// hexElements returns the data that valid digits spell for t: all its elements, or one for them all.
// It decodes them only if the elements do not fill their bytes.
func hexElements(digits string, t *store.Type) (*store.Data, error) {
	if len(digits)%2 != 0 {
		return nil, errors.New("expected two hex digits for each byte, but found an odd number")
	}
	data := store.HexData(digits)
	if isBitPacked(t) && !hasBytePerBool(digits, t) {
		return unpackBits(data.Bytes(), t.NumElements())
	}
	return wholeElements(data, t)
}

// isBitPacked reports whether hex holds eight elements of t in a byte.
func isBitPacked(t *store.Type) bool { return t.Elem.Kind == store.IntegerType && t.Elem.Width == 1 }

// hasBytePerBool reports whether digits give each element of one bit a byte, or all of them one, as MLIR 23 writes them.
// Where they could as well be packed bits, they are.
func hasBytePerBool(digits string, t *store.Type) bool {
	size, count := int64(len(digits)/2), t.NumElements()
	if !isBitPacked(t) || count <= 1 || size != count && (digits != "01" || count <= 8) {
		return false
	}
	for i := 0; i < len(digits); i += 2 {
		if pair := digits[i : i+2]; pair != "00" && pair != "01" {
			return false
		}
	}
	return true
}

// isWrittenInHex reports whether dense elements are written as a string.
func isWrittenInHex(a *store.Attr) bool {
	if a.Splat || a.Context().ListsBools && isBitPacked(a.Type) {
		return false
	}
	_, wasHex := a.Context().BytePerBool.Load(a)
	return wasHex || a.Len() > mostListedElements
}

// packsBits reports whether the elements are written eight to a byte.
func packsBits(a *store.Attr) bool {
	for range a.Context().BytePerBool.Range {
		return false
	}
	return isBitPacked(a.Type)
}

func unpackBits(packed string, count int64) (*store.Data, error) {
	if packed == "\x00" || packed == "\xFF" {
		count = 1
	}
	if wanted := (uint64(count) + 7) / 8; uint64(len(packed)) != wanted {
		return nil, fmt.Errorf("expected %d bytes for %d elements of one bit, or a 00 or 01 for each, but found %d bytes", wanted, count, len(packed))
	}
	data := make([]byte, count)
	for i := range data {
		data[i] = packed[i/8] >> (i % 8) & 1
	}
	return store.RawData(data), nil
}

func packBits(data string) *store.Data {
	packed := make([]byte, (len(data)+7)/8)
	for i := range len(data) {
		packed[i/8] |= data[i] << (i % 8)
	}
	return store.RawData(packed)
}

// writeHex writes dense elements as a string, in pieces, so that a printer need not hold it all.
func writeHex(w *syntax.Writer, a *store.Attr) {
	const piece, digits = 1 << 16, "0123456789ABCDEF"
	data := a.Data
	if packsBits(a) {
		data = packBits(data.Bytes())
	}
	w.Text(`"0x`)
	for from := 0; from < data.Len(); from += piece {
		if from > 0 {
			flush(w)
		}
		to := min(from+piece, data.Len())
		if source := data.Hex(); source != "" {
			w.Buf = appendUpperHex(w.Buf, source[2*from:2*to])
			continue
		}
		for _, c := range []byte(data.Slice(from, to)) {
			w.Buf = append(w.Buf, digits[c>>4], digits[c&15])
		}
	}
	w.Byte('"')
}

// appendUpperHex relies on letters, unlike digits, having the bit 0x40.
func appendUpperHex(buf []byte, digits string) []byte {
	buf = append(buf, digits...)
	rest := buf[len(buf)-len(digits):]
	for ; len(rest) >= 8; rest = rest[8:] {
		word := binary.LittleEndian.Uint64(rest)
		binary.LittleEndian.PutUint64(rest, word&^(word&(0x40*eachByte)>>1))
	}
	for i, c := range rest {
		rest[i] = c &^ (c & 0x40 >> 1)
	}
	return buf
}

func flush(w *syntax.Writer) {
	if speller, ok := w.Speller.(interface{ Flush() }); ok {
		speller.Flush()
	}
}
