// Package pdlmlir converts between the pattern graph and MLIR text in the PDL dialect. What it writes, it reads.
package pdlmlir

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// typeNames holds the PDL type of each kind.
var typeNames = [...]string{
	pattern.Attr: "!pdl.attribute", pattern.Type: "!pdl.type", pattern.TypeRange: "!pdl.range<type>",
	pattern.Value: "!pdl.value", pattern.ValueRange: "!pdl.range<value>", pattern.Op: "!pdl.operation", pattern.OpRange: "!pdl.range<operation>",
	pattern.Region: "!pdl.region", pattern.Block: "!pdl.block",
}

// Write prints the patterns as one module.
func Write(to io.Writer, file *pattern.File) error {
	if err := inexpressible(file); err != nil {
		return diag.List{err}
	}
	w := writer{Writer: bufio.NewWriter(to), defs: file.Dialects.Defs()}
	w.printf("module {\n")
	for _, p := range file.Patterns {
		for i, v := range p.Variants {
			w.printf("  pdl.pattern %s: benefit(%d) {\n", symbol(p.Name, i), p.Benefit)
			w.variant(v)
			w.printf("  }\n")
		}
	}
	w.printf("}\n")
	return w.Flush()
}

// inexpressible returns an error at the first thing that PDL has no ops for, or nil.
func inexpressible(file *pattern.File) *diag.Error {
	refuse := func(span diag.Span, what string) *diag.Error {
		return diag.Errorf(span, "PDL has no %s, so the patterns cannot be written in it", what)
	}
	for patterns, step := range file.Stages() {
		for _, p := range patterns {
			if p.IsQuery {
				return refuse(p.Span, "queries")
			}
			for _, v := range p.Variants {
				for _, n := range v.Nodes() {
					if what := lackingInPDL(n); what != "" {
						return refuse(n.Span, what)
					}
				}
			}
		}
		if step != nil {
			return refuse(step.Span, "stages or steps")
		}
	}
	return nil
}

func lackingInPDL(n *pattern.Node) string {
	switch {
	case n.Form == pattern.FormLoop:
		return "loops"
	case n.Form == pattern.FormBranch:
		return "branches"
	case n.Form == pattern.FormAssign:
		return "assignments"
	case n.Form == pattern.FormChoice || n.Alternatives != nil:
		return "alternatives, and these have too many combinations for a pattern each"
	}
	return ""
}

// variantName is the symbol of a pattern's variant.
func variantName(name string, variant int) string {
	if variant == 0 {
		return name
	}
	return name + "$" + strconv.Itoa(variant)
}

func symbol(name string, variant int) string {
	switch {
	case name == "":
		return ""
	case ascii.IsWord(name):
		return "@" + variantName(name, variant) + " "
	}
	return "@" + syntax.Quote(variantName(name, variant)) + " "
}

type writer struct {
	*bufio.Writer
	defs  *ods.Registry
	names []string // by ID
}

// printf leaves any error for Flush to return.
func (w *writer) printf(format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

func (w *writer) variant(v *pattern.Variant) {
	w.names = w.names[:0]
	taken, numbered := map[string]bool{}, 0
	for _, n := range v.Nodes() {
		name := n.Name
		if n.Kind != pattern.None && (!ascii.IsWord(name) || taken[name]) {
			name = strconv.Itoa(numbered)
			numbered++
		}
		w.names, taken[name] = append(w.names, "%"+name), true
	}
	w.section(v, v.Match, "    ", "apply_native_constraint")
	w.printf("    pdl.rewrite")
	if !v.RootIsImplied {
		w.printf(" %s", w.names[v.Root.ID])
	}
	if v.IsExternal {
		call := v.Rewrite[0]
		args := call.Args
		if !v.RootIsImplied {
			args = args[1:]
		}
		w.printf(" with %s%s\n", syntax.Quote(call.Native.Name), w.typedList(args))
		return
	}
	w.printf(" {\n")
	w.section(v, v.Rewrite, "      ", "apply_native_rewrite")
	w.printf("    }\n")
}

func (w *writer) section(v *pattern.Variant, nodes []*pattern.Node, indent, callName string) {
	for i, n := range nodes {
		switch {
		case n.Form == pattern.FormCallResult:
		case n.Form == pattern.FormCall && len(n.Results) > 0:
			w.printf("%s%s = pdl.%s%s\n", indent, w.values(n.Results), callName, w.call(n))
		case n.Form == pattern.FormCall:
			w.printf("%spdl.%s%s\n", indent, callName, w.call(n))
		case n.Form == pattern.FormReplace && n.ReplacementOp() == nil && i+1 < len(nodes):
			// Without the empty dictionary, the next op's result would be read as a replacement.
			w.printf("%spdl.%s {}\n", indent, w.op(n))
		case n.Kind == pattern.None:
			w.printf("%spdl.%s\n", indent, w.op(n))
		default:
			w.printf("%s%s = pdl.%s\n", indent, w.names[n.ID], w.op(n))
		}
		if n.Form == pattern.FormOperation {
			for _, name := range markersOf(n, v, w.defs) {
				w.printf("%spdl.%s %q%s\n", indent, callName, name, w.typedList([]*pattern.Node{n}))
			}
		}
	}
}

func (w *writer) call(n *pattern.Node) string {
	text := " " + syntax.Quote(n.Native.Name) + w.typedList(n.Args)
	if len(n.Results) > 0 {
		text += " : " + types(n.Results)
	}
	if n.Negated {
		text += " {isNegated = true}"
	}
	return text
}

func (w *writer) op(n *pattern.Node) string {
	switch n.Form {
	case pattern.FormType:
		return "type" + literal(n, " : %s")
	case pattern.FormTypes:
		return "types" + literal(n, " : [%s]")
	case pattern.FormAttribute:
		return "attribute" + literal(n, " = %s") + w.typeOf(n)
	case pattern.FormOperand:
		return "operand" + w.typeOf(n)
	case pattern.FormOperands:
		return "operands" + w.typeOf(n)
	case pattern.FormOperation:
		return "operation" + w.operation(n)
	case pattern.FormResult:
		return fmt.Sprintf("result %d of %s", n.Index, w.names[n.Parent.ID])
	case pattern.FormResults:
		if n.Index == pattern.AllResults {
			return "results of " + w.names[n.Parent.ID]
		}
		return fmt.Sprintf("results %d of %s -> %s", n.Index, w.names[n.Parent.ID], typeNames[n.Kind])
	case pattern.FormRange:
		if len(n.Args) == 0 {
			return "range : " + typeNames[n.Kind]
		}
		return "range " + w.values(n.Args) + " : " + types(n.Args)
	case pattern.FormReplace:
		if n.ReplacementOp() != nil {
			return "replace " + w.names[n.Parent.ID] + " with " + w.values(n.Args)
		}
		return "replace " + w.names[n.Parent.ID] + " with " + w.typedList(n.Args)
	}
	return "erase " + w.names[n.Parent.ID]
}

func (w *writer) operation(n *pattern.Node) string {
	var text string
	if n.OpName != "" {
		text = " " + syntax.Quote(n.OpName)
	}
	text += w.typedList(n.Args)
	hasRegions := n.NumRegions != pattern.AnyRegions
	// Without the empty list, the dictionary of numRegions would be read as the attributes.
	if len(n.Attrs) > 0 || hasRegions && len(n.ResultTypes) == 0 {
		text += " {" + join(n.Attrs, func(a pattern.NamedAttr) string { return syntax.Quote(a.Name) + " = " + w.names[a.Value.ID] }) + "}"
	}
	if len(n.ResultTypes) > 0 {
		text += " -> " + w.typedList(n.ResultTypes)
	}
	if hasRegions {
		text += fmt.Sprintf(" {numRegions = %d : ui32}", n.NumRegions)
	}
	return text
}

func literal(n *pattern.Node, format string) string {
	if !n.IsLiteral {
		return ""
	}
	return fmt.Sprintf(format, strings.Join(n.Literals, ", "))
}

func (w *writer) typeOf(n *pattern.Node) string {
	if n.Type == nil {
		return ""
	}
	return " : " + w.names[n.Type.ID]
}

func (w *writer) typedList(nodes []*pattern.Node) string {
	if len(nodes) == 0 {
		return ""
	}
	return "(" + w.values(nodes) + " : " + types(nodes) + ")"
}

func (w *writer) values(nodes []*pattern.Node) string {
	return join(nodes, func(n *pattern.Node) string { return w.names[n.ID] })
}

func types(nodes []*pattern.Node) string {
	return join(nodes, func(n *pattern.Node) string { return typeNames[n.Kind] })
}

func join[T any](list []T, spell func(T) string) string {
	return strings.Join(mapped.Slice(list, spell), ", ")
}
