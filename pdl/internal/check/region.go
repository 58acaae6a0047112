package check

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

// A termList collects the terms that a region turns into.
type termList []lower.Term

func (s *termList) add(terms ...lower.Term) { *s = append(*s, terms...) }

// addShared evaluates v now, and returns a value that reads it.
func (s *termList) addShared(v value) value {
	first, again := share(v)
	s.add(first.term)
	return again
}

func (c *checker) regions(op *lower.Operation, regions []ast.Node) {
	op.NumRegions = len(regions)
	s := (*termList)(&op.After)
	for i, written := range regions {
		span := written.Place()
		region := query("regionOf", pattern.Region, span, self(op), integer(i, span))
		braces, hasBraces := written.(*ast.Region)
		switch {
		case !hasBraces && c.section == rewriting:
			s.add(nativeCall(pattern.TakeBlocks, span, region, c.convertTo(c.expression(written), pattern.Region, "a region")))
		case !hasBraces:
			s.add(unify(span, c.convertTo(c.expression(written), pattern.Region, "a region"), region))
		case !braces.HasHeader && len(braces.Statements) == 0:
		case c.section == rewriting:
			c.createdBlock(s, region, braces)
		default:
			c.matchedBlock(s, s.addShared(region), braces)
		}
	}
}

// label declares the block's name, if it has one, and returns the block.
func (c *checker) label(s *termList, block value, e *ast.Region) value {
	label := c.newVariable(e.Label, e.Label.Span)
	label.typ, label.variable.Init = block.valueType, block.term
	c.declare(label)
	s.add(lower.Define{Variable: label.variable})
	return handle(pattern.Block, lower.Use{Variable: label.variable}, e.Span)
}

func sizeOf(v value) value { return query("size", pattern.Attr, v.span, v) }

func (c *checker) matchedBlock(s *termList, region value, e *ast.Region) {
	s.add(unify(e.Span, sizeOf(region), integer(1, e.Span)))
	block := c.label(s, query(pattern.Index, pattern.Block, e.Span, region, integer(0, e.Span)), e)
	if e.HasArgs {
		c.matchedArgs(s, s.addShared(query("argsOf", pattern.ValueRange, e.Span, block)), e.Args)
	}
	if len(e.Statements) == 0 {
		return
	}
	last := e.Statements[len(e.Statements)-1]
	expression := last
	if let, ok := last.(*ast.Let); ok {
		expression = let.Init
	}
	outer := c.context
	c.block = block.term
	c.lastOp, _ = expression.(*ast.Operation)
	if c.lastOp == nil {
		c.errorf(last.Place(), "the last statement between the braces must be an op expression, or a 'let' of one; it matches the block's last op")
	}
	statements := c.statements(e.Statements)
	c.context = outer
	span := last.Place()
	s.add(statements[:len(statements)-1]...)
	s.add(unify(span, handle(pattern.Op, statements[len(statements)-1], span),
		query(pattern.Index, pattern.Op, span, query("opsOf", pattern.OpRange, span, block), integer(-1, span))))
}

func (c *checker) matchedArgs(s *termList, args value, declarations []*ast.Let) {
	var bindings termList
	exact := true
	for i, d := range declarations {
		switch arg := c.expression(d); {
		case arg.kind == pattern.Value:
			bindings.add(unify(d.Span, arg, query(pattern.Index, pattern.Value, d.Span, args, integer(i, d.Span))))
		case arg.kind == pattern.ValueRange && i == len(declarations)-1:
			exact = false
			bindings.add(unify(d.Span, arg, query("slice", pattern.ValueRange, d.Span, args, integer(i, d.Span), sizeOf(args))))
		case !arg.isInvalid():
			c.errorf(d.Span, "a block's arguments are Values, and at most one ValueRange at the end, but %s is %s", arg.subject(), arg.phrase())
		}
	}
	if exact {
		s.add(unify(args.span, sizeOf(args), integer(len(declarations), args.span)))
	}
	s.add(bindings...)
}

func (c *checker) createdBlock(s *termList, region value, e *ast.Region) {
	scope := len(c.locals)
	args, types := make([]*symbol, len(e.Args)), make([]value, len(e.Args))
	for i, d := range e.Args {
		args[i] = c.newVariable(d.Name, d.Span)
		c.constrain(args[i], d.Constraints)
		v := args[i].variable
		if v.Kind.Element() != pattern.Value || len(d.Constraints) != 1 || d.Constraints[0].Type == nil {
			c.errorf(d.Span, "an argument of a new block needs its type, as in 'x: Value<t>' or 'xs: ValueRange<ts>'")
		}
		types[i] = s.addShared(handle(pattern.TypeRange, v.Type, d.Span))
	}
	typeList := handle(pattern.TypeRange, &lower.Range{Span: e.Span, Kind: pattern.TypeRange, Elements: terms(types)}, e.Span)
	block := c.label(s, query(pattern.EnterBlock, pattern.Block, e.Span, region, typeList), e)
	if len(args) > 0 {
		c.createdArgs(s, s.addShared(query("argsOf", pattern.ValueRange, e.Span, block)), args, types)
	}
	s.add(c.statements(e.Statements)...)
	s.add(nativeCall(pattern.LeaveBlock, e.Span))
	c.closeScope(scope, e.Span.End)
}

// createdArgs names a new block's arguments. After a range, they are counted from its end.
func (c *checker) createdArgs(s *termList, rest value, args []*symbol, types []value) {
	at := 0
	for i, arg := range args {
		v, span := arg.variable, arg.variable.Span
		slice := func(from, to value) value { return query("slice", pattern.ValueRange, span, rest, from, to) }
		switch {
		case v.Kind == pattern.Value:
			v.Init = query(pattern.Index, pattern.Value, span, rest, integer(at, span)).term
			at++
		case i == len(args)-1:
			v.Init = slice(integer(at, span), sizeOf(rest)).term
		default:
			end := s.addShared(query(pattern.Add+"Rewrite", pattern.Attr, span, integer(at, span), sizeOf(types[i])))
			v.Init = slice(integer(at, span), end).term
			rest, at = s.addShared(slice(end, sizeOf(rest))), 0
		}
		c.declare(arg)
		s.add(lower.Define{Variable: v})
	}
}
