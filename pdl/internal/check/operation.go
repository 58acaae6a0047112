package check

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

func (c *checker) opNames(names []ast.Name, expression diag.Span) []string {
	var texts []string
	for _, name := range names {
		texts = append(texts, name.Text)
		if c.Index != nil {
			c.Index.Ops = append(c.Index.Ops, OpUse{Name: name, Expression: expression})
		}
	}
	if len(names) > 1 && c.section == rewriting {
		c.errorf(names[1].Span, "a rewrite cannot offer a choice of op names")
	}
	return texts
}

func (c *checker) operation(e *ast.Operation) value {
	op := &lower.Operation{Span: e.Span, Names: c.opNames(e.Names, e.Span), HasOperands: e.HasOperands, HasResults: e.HasResults, NumRegions: pattern.AnyRegions}
	if len(op.Names) == 0 && c.section == rewriting {
		c.errorf(e.Span, "an op that is created needs a name")
	}
	t := opOrKind(pattern.Op, op.Names)
	operands := list{span: e.Span, def: c.definedOp(t.opName), rangeKind: pattern.ValueRange, noun: "operand"}
	results := list{span: e.Span, def: operands.def, rangeKind: pattern.TypeRange, noun: "result type"}
	if def := operands.def; def != nil {
		op.Definition = def
		operands.groups, results.groups = def.Operands, def.Results
	}
	if e.HasOperands || c.section == rewriting {
		op.Operands = c.list(operands, e.Operands)
	}
	if c.section == rewriting {
		c.createdAttrs(op, e.Attrs)
	} else {
		c.matchedAttrs(op, e.Attrs)
	}
	if e.HasResults {
		op.Results = c.list(results, e.Results)
	}
	if c.block != nil && e != c.lastOp {
		op.After = append(op.After, unify(e.Span, query("parentBlock", pattern.Block, e.Span, self(op)), handle(pattern.Block, c.block, e.Span)))
	}
	if e.Regions != nil {
		c.regions(op, e.Regions)
	}
	return value{valueType: t, term: op, span: e.Span}
}

// self returns the op, for use in its After.
func self(op *lower.Operation) value {
	if op.Self == nil {
		op.Self = &lower.Variable{}
	}
	return handle(pattern.Op, lower.Use{Variable: op.Self}, op.Span)
}

// A list describes the operands or the result types of an op.
type list struct {
	span      diag.Span
	def       *ods.Op // nil unless the op is defined
	groups    []ods.Group
	rangeKind pattern.Kind
	noun      string
}

func (c *checker) list(l list, entries []ast.Node) []lower.Term {
	size := len(entries)
	for _, entry := range entries {
		if c.asEither(entry) != nil {
			size++
		}
	}
	converted := make([]lower.Term, 0, len(entries))
	fits := l.def != nil && size == len(l.groups)
	at := 0
	for _, entry := range entries {
		if either := c.asEither(entry); either != nil && l.rangeKind == pattern.ValueRange {
			converted = append(converted, c.either(either))
			at += 2
			continue
		}
		v, wanted := c.expression(entry), valueType{kind: l.rangeKind}
		if fits && size > 1 {
			wanted.kind = kindOfGroup(l.groups[at], l.rangeKind)
		}
		result, obstacle := c.tryConvert(v, wanted)
		if obstacle != nil {
			c.errorf(v.span, "expected a %s or a %s as the %s, but %s is %s%s", l.rangeKind.Element(), l.rangeKind, l.noun, v.subject(), v.phrase(), *obstacle)
		}
		converted = append(converted, result.term)
		at++
	}
	switch {
	case l.def == nil || fits || size == 1:
	case size > 0 || ods.CountSingle(l.groups) > 0:
		c.errorf(l.span, "'%s' takes %s%s, or one range for them all, but is given %d", l.def.Name, phrase.Count(len(l.groups), l.noun), groupNames(l.groups), size)
	case c.section == rewriting && len(l.groups) > 1:
		for range l.groups {
			converted = append(converted, &lower.Range{Span: l.span, Kind: l.rangeKind})
		}
	}
	return converted
}

func groupNames(groups []ods.Group) string {
	var names []string
	for _, group := range groups {
		if group.Name == "" {
			return ""
		}
		names = append(names, group.Name)
	}
	if names == nil {
		return ""
	}
	return " (" + strings.Join(names, ", ") + ")"
}

// asEither returns e if it calls the predeclared either.
func (c *checker) asEither(e ast.Node) *ast.Call {
	if call, ok := e.(*ast.Call); ok {
		if ref, ok := call.Callee.(*ast.Ref); ok && ref.Name == "either" && c.lookup(ref.Name).kind == PredeclaredSymbol {
			return call
		}
	}
	return nil
}

func (c *checker) either(e *ast.Call) lower.Term {
	sides := make([]value, len(e.Args))
	for i, arg := range e.Args {
		sides[i] = c.convertTo(c.expression(arg), pattern.Value, "a side of 'either'")
	}
	switch {
	case c.section == rewriting:
		c.errorf(e.Span, "a rewrite cannot offer a choice, so it cannot use 'either'")
	case len(sides) != 2:
		c.errorf(e.Span, "'either' takes 2 operands, but is given %d", len(sides))
	default:
		return &lower.Either{First: sides[0].term, Second: sides[1].term}
	}
	return nil
}

func (c *checker) matchedAttrs(op *lower.Operation, entries []ast.Entry) {
	for i, entry := range entries {
		switch entry.Form {
		case ast.Named:
			op.Attrs = append(op.Attrs, lower.Attr{Name: entry.Name.Text, Span: entry.Span, Value: c.matchedAttr(op, entry).term})
		case ast.Absent:
			test := nativeCall("hasAttr", entry.Span, self(op), nameAttr(entry))
			test.Negated = true
			op.After = append(op.After, test)
		case ast.Optional:
			c.bindEntry(op, entry, query(pattern.OptionalAttr, pattern.Attr, entry.Span, self(op), nameAttr(entry)))
		case ast.Rest:
			if i != len(entries)-1 {
				c.errorf(entry.Span, "'...' must be the last entry in the attribute list of a matched op")
			}
			names := make([]string, i)
			for j, named := range entries[:i] {
				names[j] = syntax.Quote(named.Name.Text)
			}
			c.bindEntry(op, entry, query(pattern.RestAttrs, pattern.Attr, entry.Span, self(op), constant("["+strings.Join(names, ", ")+"]", entry.Span)))
		}
	}
}

// matchedAttr checks "k = v". A bare number stands for any attribute, which is then compared with it at its own type.
func (c *checker) matchedAttr(op *lower.Operation, entry ast.Entry) value {
	wanted := c.opAttr(op, entry)
	if wanted.number == 0 {
		return wanted
	}
	found := handle(pattern.Attr, lower.Use{Variable: &lower.Variable{Span: entry.Name.Span, Kind: pattern.Attr}}, entry.Span)
	op.After = append(op.After, nativeCall("isIdentical", entry.Span, found, adapted(wanted, found, entry.Span)))
	return found
}

// opAttr checks the value of "k = v". Where the op stores an enum as a plain integer, a string names one of its cases.
func (c *checker) opAttr(op *lower.Operation, entry ast.Entry) value {
	v := c.entryValue(entry, c.expression)
	literal, ok := entry.Value.(*ast.Literal)
	if !ok || literal.Form != ast.Plain || len(op.Names) != 1 {
		return v
	}
	name, err := strconv.Unquote(literal.Text)
	if err != nil {
		return v
	}
	enum := integerEnum(c.file.Dialects.Defs().Op(op.Names[0]), entry.Name.Text)
	if enum == nil {
		return v
	}
	number, ok := enum.Value(name)
	if !ok {
		c.errorf(literal.Span, "the attribute '%s' of '%s' has no case %s; it has %s",
			entry.Name.Text, op.Names[0], literal.Text, strings.Join(enum.Texts(), ", "))
	}
	return constant(fmt.Sprintf("%d : i%d", number, enum.Width), literal.Span)
}

// integerEnum returns the enum of an op's attribute, if the op is defined and stores it as a plain integer.
func integerEnum(def *ods.Op, name string) *ods.Enum {
	if def == nil {
		return nil
	}
	attr := def.Attr(name)
	if attr == nil || attr.Constraint == nil || attr.Constraint.Class != "IntegerAttr" {
		return nil
	}
	return attr.Enum
}

// bindEntry declares the variable of "k? = a: Attr" or "...a: Attr".
func (c *checker) bindEntry(op *lower.Operation, entry ast.Entry, to value) {
	declaration, ok := entry.Value.(*ast.Let)
	if !ok {
		c.errorf(entry.Value.Place(), "expected a new variable here, as in 'a: Attr'; compare it afterwards with '=='")
		return
	}
	s := c.let(declaration)
	s.variable.Deferred = true
	v := c.convertTo(value{valueType: s.typ, term: lower.Use{Variable: s.variable}, span: declaration.Span}, pattern.Attr, "the value of an attribute")
	op.After = append(op.After, unify(entry.Span, v, to))
}

func (c *checker) createdAttrs(op *lower.Operation, entries []ast.Entry) {
	rest, lastRest := chain{last: constant("{}", op.Span)}, -1
	for _, entry := range entries {
		switch {
		case entry.Form == ast.Named:
			op.Attrs = append(op.Attrs, lower.Attr{Name: entry.Name.Text, Span: entry.Span, Value: c.opAttr(op, entry).term})
		case entry.Form == ast.Rest && !isDeclaration(entry.Value):
			rest.then(pattern.Merge, entry.Span, c.attr(entry.Value, "what follows '...'"))
			lastRest = len(op.Attrs)
			op.Attrs = append(op.Attrs, lower.Attr{Name: pattern.RestAttr, Span: entry.Span, Value: rest.steps[len(rest.steps)-1], Unlisted: true})
		default:
			c.errorf(entry.Span, "this entry matches attributes, so it cannot stand in a rewrite")
		}
	}
	if lastRest >= 0 {
		op.Attrs[lastRest].Unlisted = false
	}
}

func isDeclaration(e ast.Node) bool {
	_, ok := e.(*ast.Let)
	return ok
}
