package dot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// quote writes text as a string in which only line breaks mean anything to Graphviz.
func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "&", "&amp;").Replace(strings.ToValidUTF8(text, "\uFFFD")) + `"`
}

func shorten(text string) string {
	const longest = 38
	return phrase.Shorten(text, longest)
}

func constantOf(op store.Op) *store.Attr {
	if op.NumOperands() > 0 || op.NumResults() != 1 {
		return nil
	}
	return cmp.Or(op.Constant(), op.Attr("value")) // an unknown dialect's constant is worth a guess in a picture
}

// opLabel gives the op's name, and below it the value or the name of its result, and the types.
func opLabel(op store.Op) string {
	title := op.Name().Text
	for _, name := range []string{"sym_name", "callee"} {
		if symbol := op.Attr(name); symbol != nil {
			title += " @" + shorten(symbol.Text)
		}
	}
	if def := op.Def(); def != nil {
		title += enumCases(op, def)
	}
	if op.NumResults() == 0 {
		return title
	}
	subject, _, _ := strings.Cut(render.ValueName(op.Result(0)), "#")
	if value := constantOf(op); value != nil {
		subject = shortValue(value)
	}
	details := slices.DeleteFunc([]string{shorten(subject), resultTypes(op)}, func(text string) bool { return text == "" })
	return strings.TrimSuffix(title+"\n"+strings.Join(details, " : "), "\n")
}

func resultTypes(op store.Op) string {
	const most = 3
	if op.Result(0).Type().Kind == store.UnknownType {
		return ""
	}
	var types []string
	for _, result := range op.Results().Slice(0, most).All() {
		types = append(types, shorten(result.Type().String()))
	}
	if op.NumResults() > most {
		types = append(types, "...")
	}
	return strings.Join(types, ", ")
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
	if a.Kind == store.FloatAttr {
		return fmt.Sprintf("%.6g", builtin.FloatValue(a))
	}
	text := strings.ReplaceAll(a.String(), ".000000e+00", ".0")
	if a.Type != nil {
		text = strings.TrimSuffix(text, " : "+a.Type.String())
	}
	return text
}

func argumentLabel(arg store.Value) string {
	return cmp.Or(render.ValueName(arg), fmt.Sprint("%arg", arg.Index())) + " : " + shorten(arg.Type().String())
}

func regionLabel(op store.Op, i int) string {
	if def := op.Def(); def != nil && i < len(def.Regions) && !def.Regions[i].Variadic {
		return def.Regions[i].Name
	}
	return fmt.Sprint("region ", i)
}

func blockLabel(b store.Block, i int) string {
	label, _, _ := strings.Cut(strings.TrimSuffix(b.Module().Place(b.Label()).Text(), ":"), "(")
	return cmp.Or(label, fmt.Sprint("^bb", i))
}
