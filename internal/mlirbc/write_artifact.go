package mlirbc

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc/vhlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// formOf returns the form of an op's attributes, and of the types of its values.
func (w *writer) formOf(op store.Op) form {
	if w.target != 0 && vhlo.Covers(op.Name().Dialect) {
		return versionedForm
	}
	return plainForm
}

// checkMixedIn refuses something that is not VHLO, unless whoever reads the artifact must know its dialect already.
func (w *writer) checkMixedIn(dialect, what string) {
	if vhlo.Covers(dialect) || dialect == builtinDialect || dialect == vhloDialect || !slices.Contains(w.m.Binary.Dialects, dialect) {
		failf("a portable artifact for StableHLO %s cannot hold %s", w.target, what)
	}
}

func (w *writer) versionedAttrs(versioned *vhlo.Op, dict *store.Attr) writtenAttrs {
	fields, others, err := versioned.ToVersioned(dict, w.target)
	check(err)
	entry := encoder{writer: w, output: &output{}, form: versionedForm}
	if w.version < withProperties {
		others = append(others, fields...)
	} else {
		for _, field := range fields {
			entry.attr(field.Value)
		}
	}
	return w.attrIndexes(writtenName{versioned.Name, true}, w.ctx.Dict(others), opDictForm, entry.output)
}

// needsCast reports whether a value's type is written in another form than its user wants.
func (w *writer) needsCast(v store.Value, wanted form) bool {
	if w.target == 0 {
		return false
	}
	owner := v.Definer()
	if v.IsArgument() {
		owner = v.Block().Parent()
	}
	return w.formOf(owner) != wanted
}

// countCasts returns how many casts are written ahead of an op.
func (w *writer) countCasts(op store.Op) (count int) {
	if w.target == 0 {
		return 0
	}
	for _, v := range op.Operands().All() {
		if w.needsCast(v, w.formOf(op)) {
			count++
		}
	}
	return count
}

// cast writes the conversion of a value to the form that its user wants, as StableHLO does where dialects are mixed.
func (w *writer) cast(v store.Value, wanted form, loc uint64) {
	out := &w.ops
	out.uint(w.opNames.index(writtenName{castName, true}))
	out.byte(hasResults | hasOperands)
	out.uint(loc)
	out.count(1)
	out.uint(w.typeIndex(v.Type(), wanted))
	out.count(1)
	out.uint(uint64(w.valueNumbers[v.ID()] - w.firstVisible))
}

// versionedAttr writes nothing, and returns false, for an attribute that an artifact holds as it is.
func (e encoder) versionedAttr(a *store.Attr) bool {
	switch {
	case a.IsIntOf(e.ctx.I1):
		e.uint(vhloBool)
		e.uint(uint64(a.Int))
	case a.Is(vhlo.APIChoice):
		e.uint(vhloAPIChoice)
		e.uint(uint64(a.Elems[0].Int))
	case a.Kind == store.ArrayAttr, a.Kind == store.DictAttr, a.Kind == store.FloatAttr, a.Kind == store.IntegerAttr,
		a.Kind == store.StringAttr && a.Type == e.ctx.None, a.Kind == store.DenseAttr, a.Kind == store.TypeAttr:
		e.builtinAttr(a)
	case a.Kind == store.DialectAttr && e.dialectAttr(vhloLayouts, a):
		code := slices.IndexFunc(vhloLayouts, func(l layout) bool { return l.name == a.Name })
		e.need(vhloAttrSince(uint64(code)), a.Brief)
	default:
		e.checkMixedIn(dialectOfAttr(a), "the attribute "+a.Brief())
		return false
	}
	return true
}

func (w *writer) need(since vhlo.Version, describe func() string) {
	if w.target < since {
		check(w.target.Lacks(describe(), since))
	}
}

// versionedType is like versionedAttr.
func (e encoder) versionedType(t *store.Type) bool {
	code := func(code int) {
		e.need(vhloTypes[code].since, t.Brief)
		e.count(code)
	}
	switch {
	case t.Kind == store.ComplexType, t.Kind == store.FunctionType, t.Kind == store.TupleType, t.Kind == store.TensorType:
		e.builtinType(t)
	case t.Kind == store.MemRefType && !t.Unranked && t.Layout == nil && t.MemorySpace == nil:
		code(vhloBuffer)
		e.ints(t.Shape)
		e.typ(t.Elem)
	case t.Is(futureName):
		code(vhloFuture)
		e.typeList(mapped.Slice(t.Params[0].Elems, func(held *store.Attr) *store.Type { return held.Value }))
	case isPerTensor(t):
		code(vhloQuantized)
		e.quantized(t)
	case isPerAxis(t):
		code(vhloPerAxis)
		e.quantized(t)
	default:
		text := t.Brief()
		for i, scalar := range vhloTypes {
			if scalar.text == text {
				code(i)
				return true
			}
		}
		e.checkMixedIn(dialectOfType(t), "the type "+text)
		return false
	}
	return true
}
