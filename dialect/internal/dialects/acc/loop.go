package acc

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const loopSuffix = "_loop"

// parseCombined reads the name of the construct that a loop is combined with.
func parseCombined(r *syntax.Reader, args []*syntax.Slot) {
	constructs := [...]string{"kernels", "parallel", "serial"}
	args[0].Attr = common.EnumAttr(r.Ctx, "acc.combined_constructs", constructs[r.OneOf(constructs[:]...)]+loopSuffix)
}

func printCombined(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	w.Text(strings.TrimSuffix(common.EnumText(args[0].Attr), loopSuffix))
}

// parseControl reads "control(%i : t) = (%from : t) to (%to : t) step (%step : t)", if that is next, and the body.
// It takes the region, and then the operands and the types of each list.
func parseControl(r *syntax.Reader, args []*syntax.Slot) {
	var counters []syntax.Argument
	if r.Accept("control") {
		r.Delimited("()", func() { counters = append(counters, r.Argument(false)) })
		for i, lead := range [...]string{"=", "to", "step"} {
			r.Expect(lead, "(")
			at, list := r.Pos(), args[1+2*i:]
			readValuesAndTypes(r, list)
			if len(list[0].Operands) != len(counters) {
				r.FailAtf(at, "expected %d values, one for each induction variable, but found %d", len(counters), len(list[0].Operands))
			}
			r.Expect(")")
		}
	}
	args[0].Regions = []store.Region{r.Region(counters)}
}

func printControl(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	body := args[0].Regions[0]
	if counters := body.Entry().Args(); counters.Len() > 0 {
		w.Text("control(")
		w.List(counters.Len(), func(i int) { common.WriteTyped(w, counters.At(i)) })
		for i, lead := range [...]string{") = (", ") to (", ")  step ("} {
			w.Text(lead)
			w.TypedValues(args[1+2*i].Values)
		}
		w.Text(") ")
	}
	w.Region(body, syntax.HideEntryArgs)
}

func fitsControl(args []*syntax.Slot) bool {
	entry := args[0].Regions[0].Entry()
	if !entry.Exists() {
		return false
	}
	count := entry.NumArgs()
	return args[1].Values.Len() == count && args[3].Values.Len() == count && args[5].Values.Len() == count
}
