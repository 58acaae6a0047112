package odsload

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/odsload/cpp"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/tablegen"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
)

const (
	maxPredicateText = 1 << 18
	// unreadable is C++ that lowers to unknown.
	unreadable = "(unreadable)"
	maxLabel   = 120
)

// predicateText returns the C++ that a Pred stands for. Its leaves are not expressions on their own.
func (c *converter) predicateText(pred *tablegen.Record) string {
	if pred == nil {
		return "true"
	}
	if pred.IsA("CPred") {
		return pred.Text("predExpr")
	}
	if text, done := c.predicates[pred]; done {
		return text
	}
	c.predicates[pred] = unreadable // ends a cycle
	var children []string
	size := 0
	for _, child := range pred.Records("children") {
		children = append(children, c.predicateText(child))
		size += len(children[len(children)-1])
		if size > maxPredicateText {
			return unreadable
		}
	}
	text := combine(pred, children)
	c.predicates[pred] = text
	return text
}

func combine(pred *tablegen.Record, children []string) string {
	child := strings.Join(children, "")
	switch kind := pred.Record("kind"); {
	case kind == nil:
	case kind.Name == "PredCombinerAnd":
		return "(" + strings.Join(append(children, "true"), " && ") + ")"
	case kind.Name == "PredCombinerOr":
		return "(" + strings.Join(append(children, "false"), " || ") + ")"
	case kind.Name == "PredCombinerNot":
		return "!(" + child + ")"
	case kind.Name == "PredCombinerConcat":
		return "(" + pred.Text("prefix") + child + pred.Text("suffix") + ")"
	case kind.Name == "PredCombinerSubstLeaves":
		pattern, replacement := pred.Text("pattern"), pred.Text("replacement")
		if pattern != "" && strings.Count(child, pattern)*len(replacement) < maxPredicateText {
			return strings.ReplaceAll(child, pattern, replacement)
		}
	}
	return unreadable
}

// predicate lowers a Pred, and gives nil if it always holds.
func (c *converter) predicate(pred *tablegen.Record, in scope) *ods.Expr {
	if e := c.lowerPredicate(pred, in); e.Func != "true" {
		return e
	}
	return nil
}

// lowerPredicate lowers the terms of an And or an Or one by one: they are shared, and one may be unreadable alone.
func (c *converter) lowerPredicate(pred *tablegen.Record, in scope) *ods.Expr {
	key := loweredKey{c.predicateText(pred), in}
	if known := c.lowered[key]; known != nil {
		return known
	}
	c.lowered[key] = ods.Call(ods.FuncUnknown) // ends a cycle
	if key.text == unreadable || !pred.IsA("And") && !pred.IsA("Or") {
		c.lowered[key] = in.lower(key.text)
		return c.lowered[key]
	}
	var terms []*ods.Expr
	for _, child := range pred.Records("children") {
		terms = append(terms, c.lowerPredicate(child, in))
	}
	join := "or"
	if pred.IsA("And") {
		join = "and"
	}
	c.lowered[key] = cpp.Join(join, terms...)
	return c.lowered[key]
}

type loweredKey struct {
	text string
	in   scope
}

// builtinConstraint returns the embedded form of one of upstream's named constraints, which knows more of its C++.
func (c *converter) builtinConstraint(r *tablegen.Record) *ods.NamedConstraint {
	if r.Anonymous || r.Span.Source == nil {
		return nil
	}
	path := filepath.ToSlash(r.Span.Source.Name())
	start := strings.LastIndex(path, "mlir/Dialect/")
	if start < 0 {
		return nil
	}
	if include := c.base.Include(path[start:]); include != nil {
		return include.Constraint(r.Name)
	}
	return nil
}

type constraintKey struct {
	record    *tablegen.Record
	namespace string
}

// constraint converts a type or attribute constraint.
func (c *converter) constraint(r *tablegen.Record, in scope) *ods.Constraint {
	in.op = nil
	key := constraintKey{r, in.namespace}
	if known := c.constraints[key]; known != nil {
		return known
	}
	if named := c.builtinConstraint(r); named != nil && named.Constraint != nil {
		c.constraints[key] = named.Constraint
		return named.Constraint
	}
	k := &ods.Constraint{Name: label(r, 0), Predicate: c.predicate(r.Record("predicate"), in)}
	if r.IsA("Attr") {
		k.Class = in.className(r.Text("storageType"))
	} else {
		k.Class = in.className(r.Text("cppType"))
		k.Build = build(r, in)
	}
	c.constraints[key] = k
	return k
}

// build returns the recipe of a buildable type, or nil.
func build(typ *tablegen.Record, in scope) *ods.Expr {
	if call := typ.Text("builderCall"); strings.TrimSpace(call) != "" {
		return in.lower(call)
	}
	return nil
}

// label names a record for messages: by its def, or by its class and the parts that tell it from its kin.
func label(r *tablegen.Record, depth int) string {
	if !r.Anonymous {
		return r.Name
	}
	if base := r.Record("baseAttr"); base != nil && depth < 4 && !r.IsA("ConfinedAttr") {
		return label(base, depth+1)
	}
	classes := r.Superclasses()
	if len(classes) == 0 {
		return ""
	}
	class := classes[len(classes)-1]
	if r.IsA("BuildableType") && len(classes) > 1 && (class == "BuildableType" || class == "SameBuildabilityAs") {
		return strings.TrimSuffix(cpp.Unqualified(r.Text("cppType")), "Type") + "Type"
	}
	parts := r.Texts("values")
	if r.IsA("TypesMatchWith") {
		parts = []string{r.Text("lhs"), r.Text("rhs")}
	}
	if r.Has("bitwidth") {
		parts = []string{strconv.FormatInt(r.Int("bitwidth"), 10)}
	}
	inner := append(r.Records("allowedTypes"), r.Records("allowedAttributes")...)
	for _, part := range append(inner, r.Record("baseAttr"), r.Record("elementAttr")) {
		if part != nil && depth < 4 && len(parts) < 16 {
			parts = append(parts, label(part, depth+1))
		}
	}
	if text := strings.Join(parts, ", "); text != "" && len(text) < maxLabel {
		return class + "<" + text + ">"
	}
	return class
}

// convertNamedConstraints converts the defs that PDLL declares as native constraints.
func (c *converter) convertNamedConstraints() {
	seen := map[[2]string]bool{}
	for kind, class := range []string{ods.OnType: "Type", ods.OnAttr: "Attr", ods.OnOp: "OpInterface"} {
		for r := range c.derivedFrom(class) {
			if r.Anonymous || r.IsA("DeclareInterfaceMethods") {
				continue
			}
			key := [2]string{r.Name, c.fileOf(r)}
			if seen[key] {
				continue
			}
			seen[key] = true
			named := &ods.NamedConstraint{Name: r.Name, Kind: ods.ConstraintKind(kind), File: key[1], Span: r.Span}
			switch named.Kind {
			case ods.OnType:
				named.Constraint = c.constraint(r, c.scopeOf(r))
			case ods.OnAttr:
				attr := c.attribute("", r, c.scopeOf(r))
				named.Attr, named.Constraint = &attr, attr.Constraint
			case ods.OnOp:
				named.Interface = r.Text("cppInterfaceName")
			}
			c.out.Constraints = append(c.out.Constraints, named)
			if c.named[r.Name] == nil {
				c.named[r.Name] = named
			}
		}
	}
}
