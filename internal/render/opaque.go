package render

import (
	"iter"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// opaqueOps yields the opaque ops that have not gone with an op around them.
func opaqueOps(m *store.Module) iter.Seq[store.Op] {
	return func(yield func(store.Op) bool) {
		for _, op := range m.OpaqueOps {
			if !op.Erased() && !yield(op) {
				return
			}
		}
	}
}

// opaqueText returns where an opaque op's text is, from its name up to its location.
func opaqueText(op store.Op) (start, end int) {
	text := op.Module().Text.Source.Text()
	start = syntax.NameOffset(text, int(op.Span().Start))
	return start, start + len(strings.TrimRight(text[start:op.LocSpan().Start], " \t\r\n"))
}

// A Reference is a %name or ^name in the text of an opaque op. If it stands for nothing outside, the op binds it.
type Reference struct {
	Start, End int
	Value      store.Value
	Block      store.Block
}

// References yields the references of an opaque op in order.
func References(op store.Op) iter.Seq[Reference] {
	return func(yield func(Reference) bool) {
		values, blocks := map[int]store.Value{}, map[string]store.Block{}
		for i := range op.NumOperands() {
			values[int(op.Use(i).At())] = op.Operand(i)
		}
		for i := range op.NumSuccessors() {
			blocks[SourceLabel(op.Successor(i))] = op.Successor(i)
		}
		text := op.Module().Text.Source.Text()
		start, end := opaqueText(op)
		for at, name := range syntax.Mentions(text[start:end], "%^") {
			at += start
			ref := Reference{at, at + len(name), values[at+1], blocks[name]}
			if ref.Value.Exists() {
				ref.End = syntax.UseEnd(text[:end], at+1)
			}
			if !yield(ref) {
				return
			}
		}
	}
}

// BoundNames yields the names, with their % or ^, that an opaque op binds.
func BoundNames(op store.Op) iter.Seq[string] {
	return func(yield func(string) bool) {
		text := op.Module().Text.Source.Text()
		for ref := range References(op) {
			if !ref.Value.Exists() && !ref.Block.Exists() && !yield(text[ref.Start:ref.End]) {
				return
			}
		}
	}
}

// Reserved holds, for the top op and each isolated op, the names that the opaque ops inside it bind.
// A value or block that took one of them could be mistaken for it.
type Reserved map[store.Op]map[string]bool

// ReservedNames returns the reserved names of a module.
func ReservedNames(m *store.Module) Reserved {
	reserved := Reserved{}
	var scopes []store.Op
	for op := range opaqueOps(m) {
		scopes = scopes[:0]
		for scope := Scope(op.Parent()); scope.Exists(); scope = Scope(scope.Parent()) {
			scopes = append(scopes, scope)
		}
		for name := range BoundNames(op) {
			for _, scope := range scopes {
				if reserved[scope] == nil {
					reserved[scope] = map[string]bool{}
				}
				reserved[scope][name] = true
			}
		}
	}
	return reserved
}

// Scope returns the innermost of op and the ops around it that is isolated from above, or else the outermost.
func Scope(op store.Op) store.Op {
	for op.Exists() && !op.HasTrait(ods.IsolatedFromAbove) && op.Parent().Exists() {
		op = op.Parent()
	}
	return op
}

// opaque writes an opaque op from its name on: its text, indented anew and with the present names.
func (r *renderer) opaque(op store.Op) {
	w := &r.W
	text := r.m.Text.Source.Text()
	at, end := opaqueText(op)
	var indent string
	if strings.Contains(text[at:end], "\n") {
		indent = syntax.IndentAt(text, int(op.Span().Start))
	}
	for ref := range References(op) {
		if !ref.Value.Exists() && !ref.Block.Exists() {
			continue
		}
		r.reindent(text[at:ref.Start], indent)
		if at = ref.End; ref.Value.Exists() {
			r.Value(ref.Value)
		} else {
			r.Successor(ref.Block)
		}
		if syntax.Joins(text[:end], at) {
			w.Byte(' ')
		}
	}
	r.reindent(text[at:end], indent)
}

// holdsLoc reports whether op is opaque and its text ends with a location.
func holdsLoc(op store.Op) bool {
	if !op.Has(store.Opaque) {
		return false
	}
	start, end := opaqueText(op)
	source := op.Module().Text.Source
	at := strings.LastIndex(source.Text()[start:end], " loc(")
	var scanner syntax.Scanner
	scanner.Start(source.Span(start, end))
	closes := false
	return at >= 0 && syntax.Catch(func() { closes = scanner.BalancedEnd(start+at+len(" loc")) == end }) == nil && closes
}

// reindent writes text, with the present indentation in place of indent after each line end.
func (r *renderer) reindent(text, indent string) {
	for {
		line, rest, more := strings.Cut(text, "\n")
		if !more {
			r.W.Text(line)
			return
		}
		r.W.Text(strings.TrimSuffix(line, "\r"), "\n")
		r.Flush()
		if text = strings.TrimLeft(rest, " \t\r"); !strings.HasPrefix(text, "\n") {
			r.indentation()
			text = syntax.Outdent(rest, indent)
		}
	}
}

// CheckOpaque returns a diag.List if the text of an opaque op is no longer true, or if there is one and generic is set.
func CheckOpaque(m *store.Module, generic bool) error {
	const hint = "; teach its syntax with --dialect"
	for op := range opaqueOps(m) {
		name := op.Name().Text
		switch {
		case generic:
			return diag.List{diag.Errorf(op.Place(), "'%s' is opaque, so it has no generic form"+hint, name)}
		case op.Has(store.Outdated):
			return diag.List{diag.Errorf(op.Place(),
				"'%s' is opaque, so its text cannot follow a change to its attributes or to the type of an operand"+hint, name)}
		}
		for _, result := range op.Results().All() {
			for use := range result.Uses() {
				if user := use.User(); result.Type() == m.Unknown && !user.Has(store.Opaque) {
					return diag.List{diag.Errorf(op.Place(),
						"'%s' is opaque, so the type of the result that '%s' now uses is not known"+hint, name, user.Name().Text)}
				}
			}
		}
	}
	return nil
}
