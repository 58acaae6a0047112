package builtin

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/apfloat"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A scalarCodec moves integers or floats of one type in and out of the bytes of dense data.
type scalarCodec struct {
	t           *store.Type
	format      *apfloat.Format // nil for integers
	width, size int
}

// codecFor returns the codec for an element type, or for the parts of a complex one.
func codecFor(elem *store.Type) scalarCodec {
	if elem.Kind == store.ComplexType {
		elem = elem.Elem
	}
	c := scalarCodec{t: elem, width: elem.BitWidth(), size: elem.StorageSize()}
	if elem.Kind == store.FloatType {
		c.format = formatOf(elem)
	}
	return c
}

func isNumeric(elem *store.Type) bool {
	return elem.IsIntOrIndex() || elem.Kind == store.FloatType || elem.Kind == store.ComplexType
}

func (c *scalarCodec) isBool() bool { return c.format == nil && c.width == 1 }

// read reads a literal and appends its bytes.
func (c *scalarCodec) read(r *syntax.Reader, data []byte, allowNegativeUnsigned bool) []byte {
	if c.isBool() {
		if value := r.AcceptOneOf("false", "true"); value >= 0 {
			return append(data, byte(value))
		}
	}
	if !r.AtNumber() {
		r.Expected(fmt.Sprintf("a value of the type '%s'", c.t))
	}
	n := r.Number()
	if c.format != nil {
		return c.appendFloat(data, floatLiteral(r, n, c.format))
	}
	if !allowNegativeUnsigned {
		refuseNegativeUnsigned(r, n, c.t)
	}
	small, large := integerLiteral(r, n, c.t)
	return c.appendInteger(data, small, large)
}

func (c *scalarCodec) appendFloat(data []byte, pattern apfloat.Bits) []byte {
	end := len(data) + c.size
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(data, pattern.Low), pattern.High)[:end]
}

func (c *scalarCodec) appendInteger(data []byte, small int64, large *big.Int) []byte {
	start := len(data)
	if large == nil && c.width <= 64 {
		spare := 64 - c.width
		return binary.LittleEndian.AppendUint64(data, uint64(small)<<spare>>spare)[:start+c.size]
	}
	if large == nil {
		large = big.NewInt(small)
	}
	if large.Sign() < 0 {
		large = new(big.Int).Add(large, new(big.Int).Lsh(big.NewInt(1), uint(c.width)))
	}
	data = append(data, make([]byte, c.size)...)
	slices.Reverse(large.FillBytes(data[start:]))
	return data
}

func (c *scalarCodec) appendAttr(data []byte, a *store.Attr) []byte {
	if c.format != nil {
		return c.appendFloat(data, floatBits(a))
	}
	return c.appendInteger(data, a.Int, a.Big)
}

// bitsOf returns the first 128 bits of a scalar.
func bitsOf(scalar string) apfloat.Bits {
	var words [16]byte
	copy(words[:], scalar)
	return apfloat.Bits{Low: binary.LittleEndian.Uint64(words[:]), High: binary.LittleEndian.Uint64(words[8:])}
}

func (c *scalarCodec) attr(scalar string) *store.Attr {
	switch {
	case c.format != nil:
		return floatWithBits(c.t, bitsOf(scalar))
	case c.width <= 64:
		return c.t.Context().Int(c.t, int64(bitsOf(scalar).Low))
	}
	return c.t.Context().BigInt(c.t, c.wideInteger(scalar))
}

func (c *scalarCodec) wideInteger(scalar string) *big.Int {
	bigEndian := []byte(scalar)
	slices.Reverse(bigEndian)
	value := new(big.Int).SetBytes(bigEndian)
	if c.t.Sign != store.Unsigned && value.Bit(c.width-1) == 1 {
		value.Sub(value, new(big.Int).Lsh(big.NewInt(1), uint(c.width)))
	}
	return value
}

func (c *scalarCodec) write(w *syntax.Writer, scalar string) {
	switch pattern := bitsOf(scalar); {
	case c.format != nil:
		w.Buf, _ = c.format.Append(w.Buf, pattern)
	case c.isBool():
		w.Text(strconv.FormatBool(pattern.Low != 0))
	case c.width > 64:
		w.Buf = c.wideInteger(scalar).Append(w.Buf, 10)
	case c.t.Sign == store.Unsigned:
		w.Uint(pattern.Low)
	default:
		spare := 64 - c.width
		w.Int(int64(pattern.Low) << spare >> spare)
	}
}
