package stablehlo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A #stablehlo.conv holds three layouts: of the input, the kernel and the output. Each is three parameters: the places
// of two lettered dimensions, and those of the numbered, spatial ones.
const (
	layoutLetters   = "bfiobf"
	paramsPerLayout = 3
)

func convFields() hlo.Fields { return hlo.Fields{Name: convName, ShowsZeros: true} }

func parseConvAttr(r *syntax.Reader, _ *store.Type) *store.Attr {
	r.Expect("<")
	if r.Accept("raw") {
		return convFields().ReadRest(r)
	}
	layouts := readLayouts(r)
	r.Expect(">")
	return layouts
}

func printConvAttr(w *syntax.Writer, a *store.Attr) {
	if text := spellLayouts(a); text != "" {
		w.Text("<", text, ">")
		return
	}
	w.Text("<raw ")
	convFields().WriteRest(w, a)
}

// readLayouts reads "[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]".
func readLayouts(r *syntax.Reader) *store.Attr {
	input := readLayout(r, layoutLetters[:2])
	r.Expect("x")
	kernel := readLayout(r, layoutLetters[2:4])
	r.Expect("->")
	return r.Ctx.DialectAttr(convName, slices.Concat(input, kernel, readLayout(r, layoutLetters[4:]))...)
}

// dimensionLabel returns what stands for the i'th dimension in the order of a layout's parameters.
func dimensionLabel(letters string, i int) string {
	if i < len(letters) {
		return letters[i : i+1]
	}
	return strconv.Itoa(i - len(letters))
}

func readLayout(r *syntax.Reader, letters string) []*store.Attr {
	at, count, placeOf := r.Pos(), 0, map[string]int64{}
	r.Delimited("[]", func() {
		if r.AtNumber() {
			placeOf[strconv.FormatInt(r.Int(), 10)] = int64(count)
		} else {
			placeOf[r.Keyword()] = int64(count)
		}
		count++
	})
	places := make([]int64, max(count, len(letters)))
	for i := range places {
		var found bool
		places[i], found = placeOf[dimensionLabel(letters, i)]
		if !found {
			r.FailAtf(at, "expected %c, %c and the numbers from 0 up, once each, but %s is missing", letters[0], letters[1], dimensionLabel(letters, i))
		}
	}
	ctx := r.Ctx
	return []*store.Attr{ctx.Int(ctx.I64, places[0]), ctx.Int(ctx.I64, places[1]), ctx.IntArray(ctx.I64, places[2:]...)}
}

func layoutPlaces(layouts *store.Attr, which int) []int64 {
	params := layouts.Elems[which*paramsPerLayout:]
	return common.AppendInts([]int64{params[0].Int, params[1].Int}, params[2])
}

// spellLayouts returns what readLayouts reads, or "" unless each layout has every dimension once.
func spellLayouts(layouts *store.Attr) string {
	var text strings.Builder
	for which, lead := range []string{"[", "x[", "->["} {
		places := layoutPlaces(layouts, which)
		if !common.IsPermutation(places) {
			return ""
		}
		labels := make([]string, len(places))
		for i, place := range places {
			labels[place] = dimensionLabel(layoutLetters[2*which:][:2], i)
		}
		text.WriteString(lead + strings.Join(labels, ", ") + "]")
	}
	return text.String()
}

// The places, among windowKeywords and the directive's arguments, of the parts that are no plain lists.
const (
	padPart     = 1
	reversePart = 4
)

func windowKeywords() []string {
	return []string{"stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"}
}

// parseWindow reads "stride = [1], pad = [[0, 1]], ...", in any order.
func parseWindow(r *syntax.Reader, args []*syntax.Slot) {
	for !r.At("}") {
		at, part := r.Pos(), r.OneOf(windowKeywords()...)
		if args[part].Attr != nil {
			r.FailAtf(at, "'%s' is given twice", windowKeywords()[part])
		}
		r.Expect("=")
		switch part {
		case padPart:
			args[part].Attr = readPadding(r)
		case reversePart:
			args[part].Attr = readFlags(r)
		default:
			args[part].Attr = readDims(r)
		}
		if !r.Accept(",") {
			return
		}
	}
}

func readPadding(r *syntax.Reader) *store.Attr {
	var amounts []int64
	r.Delimited("[]", func() {
		at, pair := r.Pos(), readDims(r)
		if pair.Len() != 2 {
			r.FailAtf(at, "expected a low and a high amount of padding, but found %d", pair.Len())
		}
		amounts = common.AppendInts(amounts, pair)
	})
	return r.Ctx.DenseInts(hlo.Tensor([]int64{int64(len(amounts) / 2), 2}, r.Ctx.I64), amounts)
}

func readFlags(r *syntax.Reader) *store.Attr {
	var flags []int64
	r.Delimited("[]", func() {
		if r.AtNumber() {
			flags = append(flags, int64(min(r.Uint(), 1)))
		} else {
			flags = append(flags, int64(r.OneOf("false", "true")))
		}
	})
	return r.Ctx.IntArray(r.Ctx.I1, flags...)
}

func printWindow(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	separator := ""
	for part, keyword := range windowKeywords() {
		list := args[part].Attr
		if list == nil {
			continue
		}
		w.Text(separator, keyword, " = [")
		separator = ", "
		switch part {
		case padPart:
			w.List(list.Len()/2, func(i int) {
				w.Byte('[')
				w.Ints([]int64{list.IntAt(2 * i), list.IntAt(2*i + 1)})
				w.Byte(']')
			})
		case reversePart:
			w.List(list.Len(), func(i int) { w.Text(strconv.FormatBool(list.IntAt(i) != 0)) })
		default:
			w.Ints(list.IntValues())
		}
		w.Byte(']')
	}
}

func fitsConvolution(op store.Op) bool {
	padding := op.Attr("padding")
	return padding == nil || padding.Kind == store.DenseAttr && padding.Type == hlo.Tensor([]int64{int64(padding.Len() / 2), 2}, op.Context().I64)
}
