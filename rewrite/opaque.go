package rewrite

import (
	"maps"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/rewrite/internal/rawtext"
)

// opaqueWarnings warns, once for each name, of opaque ops that a pattern looks for or that hold what it looks for.
func (e *Engine) opaqueWarnings(m *store.Module) (warnings diag.List) {
	if len(e.sought) == 0 {
		return nil
	}
	warned := map[*store.OpName]bool{}
	for _, op := range m.OpaqueOps {
		name := op.Name()
		if op.Erased() || warned[name] {
			continue
		}
		if sought := e.soughtAs(name.Text, op); sought != "" {
			warned[name] = true
			warnings = append(warnings, diag.Warningf(op.Place(),
				"a pattern names '%s', but it is never matched here because its syntax is unknown; %s", sought, edit.OpaqueAdvice(op)))
		} else if inner := e.soughtIn(op); inner != "" {
			warned[name] = true
			warnings = append(warnings, diag.Warningf(op.Place(),
				"a pattern names '%s', but it is never matched inside '%s', whose syntax is unknown; %s", inner, name.Text, edit.OpaqueAdvice(op)))
		}
	}
	return warnings
}

// soughtIn returns a name that a pattern looks for and that stands in the own text of an opaque op, or "".
func (e *Engine) soughtIn(op store.Op) string {
	for _, text := range rawtext.OwnText(op) {
		brace := strings.IndexByte(text, '{')
		for at, word := range rawtext.Words(text) {
			if name := strings.Trim(word, `"`); e.sought[name] {
				return name
			}
			// Ahead of any braces, a bare word is a keyword, unless it is a return that shares the op's line.
			if 0 <= brace && brace < at || word == "return" {
				if sought := e.soughtAs(word, op); sought != "" {
					return sought
				}
			}
		}
	}
	return ""
}

// soughtAs returns a name that a pattern looks for and that a word in op may stand for, or "".
// A bare word may be an op of func, or of the dialect of op or any op around it.
func (e *Engine) soughtAs(word string, op store.Op) string {
	switch {
	case e.sought[word]:
		return word
	case strings.Contains(word, "."):
		return ""
	case e.sought["func."+word]:
		return "func." + word
	}
	for ; op.Exists(); op = op.Parent() {
		if name := op.Name().Dialect + "." + word; e.sought[name] {
			return name
		}
	}
	return ""
}

// seek notes the names that a program looks for: in op expressions, or by comparing nameOf such an op with a string.
func (e *Engine) seek(p *compiled.Program) {
	maps.Copy(e.sought, p.Sought)
	for _, variant := range p.Variants {
		for _, n := range variant.Graph.Match {
			if n.Form != pattern.FormCall || n.Native.Name != pattern.Equals || n.Negated || len(n.Args) != 2 {
				continue
			}
			for i, side := range n.Args {
				if side.Form == pattern.FormAttribute && side.IsLiteral && isNameOfMatchedOp(n.Args[1-i]) {
					e.sought[strings.Trim(side.Literals[0], `"`)] = true
				}
			}
		}
	}
}

func isNameOfMatchedOp(n *pattern.Node) bool {
	return n.Form == pattern.FormCallResult && n.Parent.Form == pattern.FormCall &&
		n.Parent.Native.Name == "nameOf" && len(n.Parent.Args) == 1 && n.Parent.Args[0].Form == pattern.FormOperation
}
