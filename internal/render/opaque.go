package render

import (
	"iter"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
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

// opaqueText returns the pieces of an opaque op's text that lie around its regions, from its name up to its location.
func opaqueText(op store.Op) []store.Span {
	text := op.Module().Text.Source.Text()
	pieces := slices.Collect(op.OwnText())
	pieces[0].Start = uint32(syntax.NameOffset(text, int(op.Span().Start)))
	last := &pieces[len(pieces)-1]
	last.End = last.Start + uint32(len(strings.TrimRight(text[last.Start:op.LocSpan().Start], " \t\r\n")))
	return pieces
}

// A Reference is a %name or ^name in the own text of an opaque op. If it stands for nothing outside, the op binds it.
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
		for _, piece := range opaqueText(op) {
			for at, name := range syntax.Mentions(text[piece.Start:piece.End], "%^") {
				at += int(piece.Start)
				ref := Reference{at, at + len(name), values[at+1], blocks[name]}
				if ref.Value.Exists() {
					ref.End = syntax.UseEnd(text[:piece.End], at+1)
				}
				if !yield(ref) {
					return
				}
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

// Reserved holds, for each Scope, the names that the opaque ops in it and around it bind.
// A value or block that took one of them could be mistaken for it.
type Reserved map[store.Op]map[string]bool

// ReservedNames returns the reserved names of a module.
func ReservedNames(m *store.Module) Reserved {
	reserved := Reserved{}
	if len(m.OpaqueOps) > 0 {
		reserved.collect(m.Top, nil, nil)
	}
	return reserved
}

// collect adds the names of op and the ops in it. around holds the names of the opaque ops around it, and scopes its scopes.
func (r Reserved) collect(op store.Op, scopes []store.Op, around []string) {
	if op.Has(store.Opaque) {
		for name := range BoundNames(op) {
			around = append(around, name)
			for _, scope := range scopes {
				r.add(scope, name)
			}
		}
	}
	if op.MayBeIsolated() || len(scopes) == 0 {
		scopes = append(scopes, op)
		for _, name := range around {
			r.add(op, name)
		}
	}
	for region := range op.Regions() {
		for b := range region.Blocks() {
			for inner := range b.Ops() {
				r.collect(inner, scopes, around)
			}
		}
	}
}

func (r Reserved) add(scope store.Op, name string) {
	if r[scope] == nil {
		r[scope] = map[string]bool{}
	}
	r[scope][name] = true
}

// Scope returns the innermost of op and the ops around it that may be isolated from above, or else the outermost.
func Scope(op store.Op) store.Op {
	for op.Exists() && !op.MayBeIsolated() && op.Parent().Exists() {
		op = op.Parent()
	}
	return op
}

// opaque writes an opaque op from its name on: its own text, indented anew and with the present names, and its regions.
func (r *renderer) opaque(op store.Op) {
	if r.hasOtherSpellings() {
		defer r.followSpellings(op)()
	}
	text := r.m.Text.Source.Text()
	var indent string
	if strings.Contains(op.Place().Text(), "\n") {
		indent = syntax.IndentAt(text, int(op.Span().Start))
	}
	refs := slices.DeleteFunc(slices.Collect(References(op)), func(ref Reference) bool { return !ref.Value.Exists() && !ref.Block.Exists() })
	regions := op.RegionsInText()
	for i, piece := range opaqueText(op) {
		at, end := int(piece.Start), int(piece.End)
		for ; len(refs) > 0 && refs[0].Start < end; refs = refs[1:] {
			r.reindent(text[at:refs[0].Start], indent)
			r.reference(refs[0])
			at = refs[0].End
			if syntax.Joins(text[:end], at) {
				r.W.Byte(' ')
			}
		}
		r.reindent(text[at:end], indent)
		if i < len(regions) {
			r.W.Region(regions[i], 0)
		}
	}
}

func (r *renderer) reference(ref Reference) {
	if ref.Value.Exists() {
		r.Value(ref.Value)
	} else {
		r.Successor(ref.Block)
	}
}

// holdsLoc reports whether op is opaque and its text ends with a location.
func holdsLoc(op store.Op) bool {
	if !op.Has(store.Opaque) {
		return false
	}
	pieces := opaqueText(op)
	last := op.Module().Place(pieces[len(pieces)-1])
	at := strings.LastIndex(last.Text(), " loc(")
	var scanner syntax.Scanner
	scanner.Start(last)
	closes := false
	return at >= 0 && syntax.Catch(func() { closes = scanner.BalancedEnd(last.Start+at+len(" loc")) == last.End }) == nil && closes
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
		if fault := verify.AmbiguousNames(op); fault != nil {
			return diag.List{fault.Error}
		}
		if user := newUserOfUnknown(op); user.Exists() {
			return diag.List{diag.Errorf(op.Place(),
				"'%s' is opaque, so the type of the value of it that '%s' now uses is not known"+hint, name, user.Name().Text)}
		}
	}
	return nil
}

// newUserOfUnknown returns an edited op that is not opaque and uses a value of op whose type nothing tells, or none.
func newUserOfUnknown(op store.Op) store.Op {
	values := op.Results().AppendTo(nil)
	for region := range op.Regions() {
		if !region.IsEmpty() {
			values = region.Entry().Args().AppendTo(values)
		}
	}
	for _, v := range values {
		if v.Type().Kind != store.UnknownType {
			continue
		}
		for use := range v.Uses() {
			if user := use.User(); !user.Has(store.Opaque) && needsOperandTypes(user) {
				return user
			}
		}
	}
	return store.Op{}
}

// needsOperandTypes reports whether an edit has given the op new operands, or new text that may show an unknown type.
func needsOperandTypes(op store.Op) bool {
	if op.Has(store.Fresh | store.OperandsChanged) {
		return true
	}
	mayBeGeneric := op.Has(store.WrittenGeneric) || syntax.HooksOf(op).Swallows != nil || op.NumRegions() > 0
	return op.Has(store.Outdated) && (mayBeGeneric || strings.Contains(describe(op, true), unknownType))
}
