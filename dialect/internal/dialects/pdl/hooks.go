// Package pdl holds what the pdl dialect keeps in code and not in its definitions.
//
// Beyond upstream's, it has the types !pdl.region and !pdl.block, and numRegions on pdl.operation.
package pdl

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// Hooks returns the dialect's hooks.
func Hooks() *syntax.Dialect {
	attrs := AttrList{Names: "attributeValueNames", OpName: "opName", Types: "typeValues"}
	return &syntax.Dialect{
		Ops: map[string]syntax.Op{
			"pdl.apply_native_constraint": {Verify: verifyConstraint},
			"pdl.apply_native_rewrite":    {Verify: verifyNativeRewrite},
			"pdl.attribute":               {Verify: verifyAttribute},
			"pdl.operand":                 {Verify: verifyBound},
			"pdl.operands":                {Verify: verifyBound},
			"pdl.operation":               {Verify: verifyOperation, Fits: attrs.Fits},
			"pdl.pattern":                 {Verify: verifyPattern},
			"pdl.range":                   {Verify: VerifyRange},
			"pdl.replace":                 {Verify: verifyReplace},
			"pdl.results":                 {Verify: verifyResults},
			"pdl.rewrite":                 {Verify: verifyRewrite},
			"pdl.type":                    {Verify: boundUnless("constantType")},
			"pdl.types":                   {Verify: boundUnless("constantTypes")},
		},
		Types: map[string]syntax.Type{"pdl.range": {Parse: parseRange, Print: printRange}},
		Directives: map[string]syntax.Directive{
			"OperationOpAttributes": attrs.Directive(),
			"RangeType":             RangeType(),
			"ResultsValueType":      {Parse: parseResultsType, Print: printResultsType},
		},
	}
}

// RangeOf returns !pdl.range<elem>.
func RangeOf(elem *store.Type) *store.Type {
	return elem.Context().DialectType("pdl.range", elem.Context().TypeAttr(elem))
}

// ElemOrSelf returns the element type of a !pdl.range, and any other type itself.
func ElemOrSelf(t *store.Type) *store.Type {
	if t.Is("pdl.range") {
		return t.Params[0].Value
	}
	return t
}

func parseRange(r *syntax.Reader) *store.Type {
	elems := []string{"attribute", "operation", "type", "value"}
	r.Expect("<")
	elem := r.Ctx.DialectType("pdl." + elems[r.OneOf(elems...)])
	r.Expect(">")
	return RangeOf(elem)
}

func printRange(w *syntax.Writer, t *store.Type) {
	w.Text("<", strings.TrimPrefix(ElemOrSelf(t).Name, "pdl."), ">")
}

// RangeType returns the directive that derives the type of a new range from its arguments, or else reads ": type".
func RangeType() syntax.Directive {
	return syntax.Directive{
		Parse: func(r *syntax.Reader, args []*syntax.Slot) {
			if types := args[0].Types; len(types) > 0 {
				args[1].Types = []*store.Type{RangeOf(ElemOrSelf(types[0]))}
			} else {
				args[1].Types = []*store.Type{r.ColonType()}
			}
		},
		Print: func(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
			if len(args[0].Types) == 0 {
				w.Text(": ")
				w.Type(args[1].Types[0])
			}
		},
	}
}

func parseResultsType(r *syntax.Reader, args []*syntax.Slot) {
	if args[0].Attr == nil {
		args[1].Types = []*store.Type{RangeOf(r.Ctx.DialectType("pdl.value"))}
		return
	}
	r.Expect("->")
	args[1].Types = []*store.Type{r.Type()}
}

func printResultsType(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[0].Attr != nil {
		w.Text(" -> ")
		w.Type(args[1].Types[0])
	}
}
