package quant

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// The parameters of the types. Each has the first three, and all but calibrated the next two.
const (
	expressed = iota // a float type, which any may lack
	minimum          // of the stored integers, or for calibrated of the real numbers
	maximum
	storage // an integer type, signless if it is read as signed
	// spelledOut is a unit for "si8" and "ui8". Upstream prints them as "i8" and "u8", but takes them for other types.
	spelledOut
	// Only uniform has the rest.
	dimensions // nil for one scale, an integer for one along an axis, or an array of [axis, block size]
	scales     // [scale, zero point], in one array for an axis, and in nested ones for blocks
	numParams
)

const maxStorageWidth = 32

func storageRange(t *store.Type) (low, high int64) {
	if t.Sign == store.Unsigned {
		return 0, 1<<t.Width - 1
	}
	return -1 << (t.Width - 1), 1<<(t.Width-1) - 1
}

// readStorage reads "<i8" or "<u8<0:200>", and returns the parameters so far.
func readStorage(r *syntax.Reader) []*store.Attr {
	r.Expect("<")
	at, word := r.Pos(), r.Keyword()
	prefix := strings.TrimRight(word, "0123456789")
	width, err := strconv.Atoi(word[len(prefix):])
	if err != nil || width < 1 || width > maxStorageWidth || !slices.Contains([]string{"i", "si", "u", "ui"}, prefix) {
		r.FailAtf(at, "expected a storage type such as 'i8' or 'u8' of at most %d bits, but found '%s'", maxStorageWidth, word)
	}
	t := r.Ctx.IntType(width)
	if prefix[0] == 'u' {
		t = r.Ctx.IntTypeWithSign(width, store.Unsigned)
	}
	least, most := storageRange(t)
	low, high := least, most
	at = r.Pos()
	if r.AcceptByte('<') {
		low = r.Int()
		r.Expect(":")
		high = r.Int()
		r.Expect(">")
		if low < least || high > most || low >= high {
			r.FailAtf(at, "expected a range within %d:%d, but found %d:%d", least, most, low, high)
		}
	}
	params := make([]*store.Attr, numParams)
	params[storage], params[minimum], params[maximum] = r.Ctx.TypeAttr(t), r.Ctx.Int(r.Ctx.I64, low), r.Ctx.Int(r.Ctx.I64, high)
	if len(prefix) == len("ui") {
		params[spelledOut] = r.Ctx.Unit
	}
	return params
}

// writeStorage writes what readStorage reads, and then the expressed type if there is one.
func writeStorage(w *syntax.Writer, params []*store.Attr) {
	t := params[storage].Value
	switch isUnsigned := t.Sign == store.Unsigned; {
	case params[spelledOut] != nil && isUnsigned:
		w.Text("<ui")
	case params[spelledOut] != nil:
		w.Text("<si")
	case isUnsigned:
		w.Text("<u")
	default:
		w.Text("<i")
	}
	w.Int(int64(t.Width))
	if low, high := storageRange(t); low != params[minimum].Int || high != params[maximum].Int {
		writeRange(w, params)
	}
	if params[expressed] != nil {
		w.Byte(':')
		w.Attr(params[expressed])
	}
}

func writeRange(w *syntax.Writer, params []*store.Attr) {
	w.Byte('<')
	writePair(w, params[minimum], params[maximum])
	w.Byte('>')
}

func writePair(w *syntax.Writer, first, second *store.Attr) {
	w.AttrEliding(first, syntax.ElideAlways)
	w.Byte(':')
	w.AttrEliding(second, syntax.ElideAlways)
}

func readExpressed(r *syntax.Reader) *store.Attr {
	return r.Ctx.TypeAttr(r.TypeOfKind(store.FloatType, "a float type"))
}

func parseAny(r *syntax.Reader) *store.Type {
	params := readStorage(r)
	if r.AcceptByte(':') {
		params[expressed] = readExpressed(r)
	}
	r.Expect(">")
	return r.Ctx.DialectType(anyType, params[:spelledOut+1]...)
}

func printAny(w *syntax.Writer, t *store.Type) {
	writeStorage(w, t.Params)
	w.Byte('>')
}

func parseCalibrated(r *syntax.Reader) *store.Type {
	r.Expect("<")
	t := readExpressed(r)
	r.Expect("<")
	at, low := r.Pos(), builtin.ReadFloat(r, r.Ctx.F64)
	r.Expect(":")
	high := builtin.ReadFloat(r, r.Ctx.F64)
	if builtin.FloatValue(high) <= builtin.FloatValue(low) {
		r.FailAtf(at, "expected a minimum below the maximum")
	}
	r.Expect(">", ">")
	return r.Ctx.DialectType(calibratedType, t, low, high)
}

func printCalibrated(w *syntax.Writer, t *store.Type) {
	w.Byte('<')
	w.Attr(t.Params[expressed])
	writeRange(w, t.Params)
	w.Byte('>')
}
