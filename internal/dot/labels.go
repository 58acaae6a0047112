package dot

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// quote writes text as a string in which only line breaks mean anything to Graphviz.
func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "&", "&amp;").Replace(strings.ToValidUTF8(text, "\uFFFD")) + `"`
}

func shorten(text string) string {
	const longest = 40
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest-1], "") + "…"
}

func constantOf(op store.Op) *store.Attr {
	if op.NumOperands() > 0 || op.NumResults() != 1 {
		return nil
	}
	return op.Attr("value")
}

func opLabel(op store.Op) string {
	lines := []string{op.Name().Text}
	for _, name := range []string{"sym_name", "callee"} {
		if symbol := op.Attr(name); symbol != nil {
			lines[0] += " @" + shorten(symbol.Text)
		}
	}
	if value := constantOf(op); value != nil {
		lines = append(lines, shortValue(value))
	} else if def := op.Def(); def != nil {
		lines[0] += enumCases(op, def)
	}
	if op.NumResults() > 0 && op.Result(0).Type().Kind != store.UnknownType {
		var types []string
		for _, result := range op.Results().Slice(0, 3).All() {
			types = append(types, shorten(result.Type().String()))
		}
		if op.NumResults() > len(types) {
			types = append(types, "…")
		}
		lines = append(lines, strings.Join(types, ", "))
	}
	return strings.Join(lines, "\n")
}

// enumCases returns what says which kind of op this is, such as the predicate of a comparison.
func enumCases(op store.Op, def *ods.Op) (text string) {
	for _, attr := range def.Attrs {
		if value := op.Attr(attr.Name); attr.Kind == ods.AttrIntEnum && attr.Default == nil && value != nil {
			for _, c := range attr.Enum.Cases {
				if c.Value == uint64(value.Int) {
					text += " " + c.Text
				}
			}
		}
	}
	return text
}

func shortValue(a *store.Attr) string {
	const mostElements = 16
	if !a.Splat && a.Len() > mostElements {
		return fmt.Sprintf("%d elements", a.Len())
	}
	text := a.String()
	if a.Type != nil {
		text = strings.TrimSuffix(text, " : "+a.Type.String())
	}
	return shorten(text)
}

func argumentLabel(arg store.Value) string {
	return cmp.Or(render.ValueName(arg), fmt.Sprint("%arg", arg.Index())) + "\n" + shorten(arg.Type().String())
}

func regionLabel(op store.Op, i int) string {
	if op.NumRegions() == 1 {
		return ""
	}
	if def := op.Def(); def != nil && i < len(def.Regions) && !def.Regions[i].Variadic {
		return def.Regions[i].Name
	}
	return fmt.Sprint("region ", i)
}

func blockLabel(b store.Block, i int) string {
	label, _, _ := strings.Cut(strings.TrimSuffix(b.Module().Place(b.Label()).Text(), ":"), "(")
	return cmp.Or(label, fmt.Sprint("^bb", i))
}
