package mlirbc

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A cursor reads numbers and bytes from one stretch of a file.
type cursor struct {
	data string // up to the end of the stretch, so that offsets count from the start of the file
	at   int
	// propertiesOf is set if that op's definition lays out the bytes, so that nonsense may come from another revision of it.
	propertiesOf *store.OpName
}

func failf(format string, args ...any) { panic(diag.Errorf(diag.Span{}, format, args...)) }

func check(err error) {
	if err != nil {
		failf("%v", err)
	}
}

func (c *cursor) damagedf(format string, args ...any) {
	if c.propertiesOf != nil {
		failMisfit(c.propertiesOf, fmt.Sprintf(format, args...))
	}
	failf("the bytecode is damaged at byte %d: %s", c.at, fmt.Sprintf(format, args...))
}

func (c *cursor) left() int { return len(c.data) - c.at }

func (c *cursor) expectEnd(what string) {
	if c.left() > 0 {
		c.damagedf("%s should end here", what)
	}
}

func (c *cursor) byte() byte {
	if c.at >= len(c.data) {
		c.damagedf("the data ends too soon")
	}
	c.at++
	return c.data[c.at-1]
}

func (c *cursor) bool() bool {
	b := c.byte()
	if b > 1 {
		c.damagedf("expected 0 or 1, but found %d", b)
	}
	return b == 1
}

func (c *cursor) bytes(n uint64) string {
	if n > uint64(c.left()) {
		c.damagedf("expected %d bytes, but only %d are left", n, c.left())
	}
	c.at += int(n)
	return c.data[c.at-int(n) : c.at]
}

// cut returns a cursor over the next n bytes, and skips them.
func (c *cursor) cut(n uint64) cursor {
	start := c.at
	c.bytes(n)
	return cursor{data: c.data[:c.at], at: start}
}

// uint reads a varint. Its first byte has as many trailing zeros as there are further bytes.
func (c *cursor) uint() uint64 {
	first := c.byte()
	if first&1 == 1 {
		return uint64(first >> 1)
	}
	more := bits.TrailingZeros8(first)
	rest := littleEndian(c.bytes(uint64(more)))
	if first == 0 {
		return rest
	}
	return (rest<<8 | uint64(first)) >> (more + 1)
}

func littleEndian(bytes string) (value uint64) {
	for i := range len(bytes) {
		value |= uint64(bytes[i]) << (8 * i)
	}
	return value
}

func (c *cursor) int() int64 {
	zigzag := c.uint()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

func (c *cursor) flagged() (value uint64, flag bool) {
	both := c.uint()
	return both >> 1, both&1 == 1
}

// count reads the length of a list whose items follow, and take at least a byte each.
func (c *cursor) count() int { return c.checkCount(c.uint()) }

func (c *cursor) checkCount(n uint64) int {
	if n > uint64(c.left()) {
		c.damagedf("a list of %d cannot fit in the %d bytes that are left", n, c.left())
	}
	return int(n)
}

// checkIndex returns a place in a table of that length.
func (c *cursor) checkIndex(i uint64, length int, what string) int {
	if i >= uint64(length) {
		c.damagedf("it refers to %s %d, but there are only %d", what, i, length)
	}
	return int(i)
}

func (c *cursor) blob() string { return c.bytes(c.uint()) }

func (c *cursor) untilNull() string {
	length := strings.IndexByte(c.data[c.at:], 0)
	if length < 0 {
		c.damagedf("a text does not end")
	}
	return c.bytes(uint64(length) + 1)[:length]
}

func (c *cursor) skipPadding(alignment uint64) {
	if bits.OnesCount64(alignment) != 1 || alignment > 1<<31 {
		c.damagedf("expected a power of two as an alignment, but found %d", alignment)
	}
	for uint64(c.at)&(alignment-1) != 0 {
		if c.byte() != paddingByte {
			c.damagedf("expected padding")
		}
	}
}

func (c *cursor) section() (id byte, data cursor) {
	id = c.byte()
	length := c.uint()
	if id&alignedSection != 0 {
		c.skipPadding(c.uint())
	}
	return id &^ alignedSection, c.cut(length)
}

func (c *cursor) nestedSection(wanted byte) cursor {
	id, data := c.section()
	if id != wanted {
		data.damagedf("expected a section of kind %d, but found one of kind %d", wanted, id)
	}
	return data
}

// listOf reads a count and then the items.
func listOf[T any](c *cursor, item func() T) []T {
	// Room is not made ahead, since an item may be a reference to another list, and so on down.
	var items []T
	for range c.count() {
		items = append(items, item())
	}
	return items
}
