package convert

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

// entriesOf returns the attributes and properties of op.
func entriesOf(op store.Op) []store.NamedAttr {
	if props := op.Props(); props != nil {
		return slices.Concat(op.Attrs().Entries, props.Entries)
	}
	return op.Attrs().Entries
}

// attrsOf returns the attributes of op that change, with their new values.
func (m *mapper) attrsOf(op store.Op) (changed []store.NamedAttr) {
	for _, entry := range entriesOf(op) {
		var converted *store.Attr
		if holdsValue(op, entry) {
			converted = m.valueOf(op, entry.Value)
		} else {
			converted = m.attr(entry.Value)
		}
		if converted != entry.Value {
			changed = append(changed, store.NamedAttr{Name: entry.Name, Value: converted})
		}
	}
	return changed
}

// inlineConstants holds the attributes of other ops that must have the type of the op's data.
var inlineConstants = map[[2]string]bool{
	{"cf.switch", "case_values"}: true, {"llvm.switch", "case_values"}: true, {"chlo.constant_like", "value"}: true,
	{"spirv.SpecConstant", "default_value"}: true, {"tosa.clamp", "min_val"}: true, {"tosa.clamp", "max_val"}: true,
}

// holdsValue reports whether an attribute is the value of a constant op, the initial value of a global, or the like.
func holdsValue(op store.Op, entry store.NamedAttr) bool {
	switch {
	case inlineConstants[[2]string{op.Name().Text, entry.Name}]:
		return true
	case op.NumOperands() > 0 || op.NumResults() > 1:
		return false
	case op.NumResults() == 0:
		return (entry.Name == "initial_value" || entry.Name == "value") && op.Attr("sym_name") != nil
	case entry.Name != "value":
		return entry.Value == op.Constant() && entry.Value.Type == op.Result(0).Type()
	}
	return op.HasTrait(ods.ConstantLike) || entry.Value.Type == op.Result(0).Type() || op.Def() == nil && op.Constant() != nil
}

func (m *mapper) valueOf(op store.Op, value *store.Attr) *store.Attr {
	// The number of an llvm.mlir.constant may have another type than its result, and then it is the result's that counts.
	if number := op.Constant(); number != nil && number.Type != value.Type {
		if m.typ(number.Type) == number.Type {
			return value
		}
		value = number
	}
	return m.constant(value)
}

// constant converts numbers and elements along with their type.
func (m *mapper) constant(a *store.Attr) *store.Attr {
	switch {
	case a.Kind == store.ArrayAttr:
		return m.module.Array(mapped.Slice(a.Elems, m.constant)...)
	case a.Type == nil || a.Type == m.module.None || m.typ(a.Type) == a.Type:
		return m.attr(a)
	}
	if m.constants[a] == nil {
		converted, err := m.withType(a, m.typ(a.Type))
		if err != nil {
			m.failf("the value of '%s' cannot be converted: %v", m.at.Name().Text, err)
			return a
		}
		m.constants[a] = converted
	}
	return m.constants[a]
}

// withType returns the value of a in the type t.
func (m *mapper) withType(a *store.Attr, t *store.Type) (*store.Attr, error) {
	switch a.Kind {
	case store.DialectAttr, store.OpaqueAttr, store.StringAttr:
		return m.retyped(m.attr(a), t), nil
	}
	if t.IsShaped() != a.Type.IsShaped() || t.IsShaped() && (!t.HasStaticShape() || t.NumElements() != a.Type.NumElements()) {
		return nil, fmt.Errorf("'%s' has another shape than '%s'", t.Brief(), a.Type.Brief())
	}
	switch {
	case t.IsShaped() && t.Elem == a.Type.Elem, a.Kind == store.DenseStringsAttr, m.isElided(a):
		return m.retyped(a, t), nil
	case a.Kind == store.SparseAttr:
		values, err := m.withType(a.Elems[1], a.Elems[1].Type.WithElem(t.Elem))
		if err != nil {
			return nil, err
		}
		return m.module.Attr(&store.Attr{Kind: store.SparseAttr, Type: t, Elems: []*store.Attr{a.Elems[0], values}}), nil
	}
	numbers, ok := packed.Of(a)
	if !ok {
		return nil, fmt.Errorf("the elements of '%s' cannot be read", a.Brief())
	}
	numbers, clamped, err := packed.CastClamped(numbers, t.ElemOrSelf())
	if err != nil {
		return nil, err
	}
	if clamped > 0 {
		m.warnings = append(m.warnings, diag.Warningf(m.at.Place(), "'%s' has %s too large for '%s', which took the largest finite value",
			m.at.Name().Text, phrase.Count(clamped, "number"), t.ElemOrSelf()))
	}
	return numbers.Attr(t, a), nil
}

// complexNumber converts a #complex.number, whose two parts must have the element type of its own type.
func (m *mapper) complexNumber(a *store.Attr) *store.Attr {
	t := m.typ(a.Type)
	if t.Kind != store.ComplexType || t.Elem.Kind != store.FloatType {
		m.failf("the attribute '%s' cannot have the type '%s'", a.Brief(), t.Brief())
		return a
	}
	re, reErr := m.withType(a.Elems[0], t.Elem)
	im, imErr := m.withType(a.Elems[1], t.Elem)
	if err := cmp.Or(reErr, imErr); err != nil {
		m.failf("the attribute '%s' cannot be converted: %v", a.Brief(), err)
		return a
	}
	return m.module.Attr(&store.Attr{Kind: a.Kind, Name: a.Name, Type: t, Elems: []*store.Attr{re, im, m.module.TypeAttr(t)}})
}

func (m *mapper) retyped(a *store.Attr, t *store.Type) *store.Attr {
	changed := *a
	changed.Type = t
	return m.module.Attr(&changed)
}

// isElided reports whether a is a dense_resource whose data the file leaves out.
func (m *mapper) isElided(a *store.Attr) bool {
	return a.Kind == store.DenseResourceAttr && a.AsDense() == nil &&
		!slices.ContainsFunc(m.module.Resources, func(r store.Resource) bool { return r.IsBlob() && r.Key == a.Text })
}
