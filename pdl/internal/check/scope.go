package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

// A symbol is what a name stands for.
type symbol struct {
	name ast.Name
	kind SymbolKind
	// typ is that of a variable, or the kind that a predeclared name such as Region stands for.
	typ        valueType
	variable   *lower.Variable
	signatures []*signature // several only in the standard library
	// faulty is set if the declaration had errors, so that whatever uses it is not lowered.
	faulty bool
	// isAssignable is set for a "let" of the rewrite. hasFixedOpName is set if that says "Op<a.b>", so that no other op will do.
	isAssignable, hasFixedOpName bool
	entry                        *Symbol // in the index, if there is one
}

// A signature is one Constraint or Rewrite.
type signature struct {
	*lower.Function
	params []valueType
	result valueType
	span   diag.Span
}

// predeclared lists the names in the scope outside the file.
var predeclared = [...]string{"Region", "Block", "OpRange", "either", "true", "false", "log2", "exp2", "math_abs"}

// lookup returns nil for an unknown name.
func (c *checker) lookup(name string) *symbol {
	if s := c.lookupDeclared(name); s != nil {
		return s
	}
	if s := c.lookupLibrary(name); s != nil {
		return s
	}
	if !slices.Contains(predeclared[:], name) {
		return nil
	}
	s := &symbol{name: ast.Name{Text: name}, kind: PredeclaredSymbol}
	for kind := pattern.OpRange; kind <= pattern.Block; kind++ {
		if kind.String() == name {
			s.typ.kind = kind
		}
	}
	return s
}

// lookupDeclared finds the names that may not be declared again.
func (c *checker) lookupDeclared(name string) *symbol {
	if s := c.names[name]; s != nil {
		return s
	}
	if len(c.definitions) == 0 || c.undefined[name] {
		return nil
	}
	for _, included := range c.definitions {
		if constraint := included.Constraint(name); constraint != nil {
			c.names[name] = c.tableGenConstraint(constraint, included.span)
			return c.names[name]
		}
	}
	c.undefined[name] = true
	return nil
}

func (c *checker) tableGenConstraint(constraint *ods.NamedConstraint, include diag.Span) *symbol {
	span := constraint.Span
	if span.Source == nil {
		span = include
	}
	native := pattern.NativeOf(constraint, span)
	function := &lower.Function{Params: []*lower.Variable{{Name: "self", Span: span}}, Native: native}
	s := &symbol{name: ast.Name{Text: constraint.Name, Span: span}, kind: ConstraintSymbol, signatures: []*signature{
		{Function: function, params: []valueType{{kind: native.Params[0]}}, result: valueType{kind: tupleKind}, span: span},
	}}
	if c.Index != nil {
		s.entry = &Symbol{Name: constraint.Name, Kind: s.kind, Span: span, Detail: "Constraint " + constraint.Name + "(self: " + native.Params[0].String() + ")"}
	}
	return s
}

// definedOp returns the definition of an op if the file has included it.
func (c *checker) definedOp(name string) *ods.Op {
	for _, included := range c.definitions {
		if def := included.Op(name); def != nil {
			return def
		}
	}
	return nil
}

// resolve looks up the use of a name, and reports one that is unknown. what is "name" or "constraint".
func (c *checker) resolve(name string, span diag.Span, what string) *symbol {
	s := c.lookup(name)
	if s == nil {
		c.reportUnknown(name, span, what)
		return nil
	}
	if c.Index != nil && s.entry != nil {
		c.Index.Uses = append(c.Index.Uses, Use{Span: span, Symbol: s.entry})
	}
	c.faulty = c.faulty || s.faulty
	if s.kind == brokenSymbol {
		return nil
	}
	return s
}

func (c *checker) reportUnknown(name string, span diag.Span, what string) {
	c.faulty = true
	if c.muted || c.missingInclude || c.errors >= maxErrors {
		return
	}
	hint := phrase.Hint(name, c.visibleNames(what == "constraint"))
	if name == c.function {
		hint = "; a function cannot call itself"
	} else if c.inStandardLibrary(name) {
		hint = `; add #include "` + standardLibrary + `" to declare it`
	}
	c.errorf(span, "unknown %s '%s'%s", what, name, hint)
}

func (c *checker) visibleNames(withKinds bool) []string {
	names := slices.AppendSeq(slices.AppendSeq(slices.Clone(predeclared[:]), maps.Keys(c.names)), maps.Keys(c.library))
	names = slices.AppendSeq(names, maps.Keys(c.unread))
	if withKinds {
		names = append(names, "Attr", "Op", "Type", "TypeRange", "Value", "ValueRange")
		for _, included := range c.definitions {
			names = append(names, included.ConstraintNames()...)
		}
	}
	slices.Sort(names)
	return names
}

// declare adds s to the innermost scope. Names never shadow one another, so one map holds them all.
func (c *checker) declare(s *symbol) {
	name := s.name.Text
	if name == "" || name == "_" {
		return
	}
	if c.Index != nil {
		c.Index.add(s)
	}
	if c.inLibrary && c.section == topLevel && s.kind != PatternSymbol {
		if first := c.library[name]; first != nil {
			s.signatures, s.faulty = append(slices.Clip(first.signatures), s.signatures...), s.faulty || first.faulty
		}
		c.library[name] = s
		return
	}
	if previous := c.lookupDeclared(name); previous != nil {
		c.report(diag.Errorf(s.name.Span, "'%s' is already declared", name).Note(previous.name.Span, "the first declaration is here"))
		return
	}
	c.names[name] = s
	if c.section != topLevel {
		c.locals = append(c.locals, s)
	}
}

// closeScope forgets the locals from that index on; end is where their scope ends.
func (c *checker) closeScope(from int, end int) {
	for _, s := range c.locals[from:] {
		delete(c.names, s.name.Text)
		if s.entry != nil {
			s.entry.ScopeEnd = end
		}
	}
	c.locals = c.locals[:from]
}

func (c *checker) refuseReserved(name ast.Name) {
	if strings.HasPrefix(name.Text, pattern.BuiltinPrefix) {
		c.errorf(name.Span, "names that start with '%s' are reserved", pattern.BuiltinPrefix)
	}
}
