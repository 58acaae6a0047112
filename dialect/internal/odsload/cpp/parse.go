// Package cpp lowers the C++ expressions that definitions hold to ods.Expr.
// It reads a small part of C++. Whatever lies outside that part becomes ods.FuncUnknown, never an error.
package cpp

import (
	"maps"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
)

// A Scope gives meaning to the names in a snippet. Each name is passed as it is written.
type Scope interface {
	// Class returns what is known of a type or attribute class, or nil.
	Class(name string) *Class
	// EnumCase returns the value of an enumerator.
	EnumCase(name string) (int64, bool)
	// Function returns an expression in $0, $1 and so on that stands for a call.
	Function(name string) (string, bool)
	// Member returns what a $name, or a getter of the op, refers to, or nil.
	Member(name string) *ods.Expr
}

const (
	maxDepth = 200
	maxSteps = 200_000 // of parsing and inlining
	maxNodes = 20_000
)

// Lower returns the meaning of a snippet, in which $0, $1 and so on are args.
func Lower(text string, scope Scope, args ...*ods.Expr) (result *ods.Expr) {
	defer func() {
		if r := recover(); r != nil {
			if _, ok := r.(unsupported); !ok {
				panic(r)
			}
			result = unknown()
		}
	}()
	p := parser{scope: scope, limits: new(limits)}
	result = p.snippet(text, args)
	if nodes := maxNodes; !fits(result, &nodes) {
		return unknown()
	}
	return result
}

// fits reports whether e, with shared parts counted each time, has no more nodes than are left.
func fits(e *ods.Expr, left *int) bool {
	*left--
	for _, arg := range e.Args {
		if *left < 0 || !fits(arg, left) {
			return false
		}
	}
	return *left >= 0
}

// unsupported unwinds the parser.
type unsupported struct{}

type limits struct{ depth, steps int }

type parser struct {
	*limits
	scope  Scope
	tokens []string
	locals map[string]*ods.Expr
	bound  int // how many lambda parameters are in scope
}

func (p *parser) snippet(text string, args []*ods.Expr) *ods.Expr {
	inner := parser{limits: p.limits, scope: p.scope, tokens: split(text), locals: map[string]*ods.Expr{}, bound: p.bound}
	for i, arg := range args {
		inner.locals["$"+strconv.Itoa(i)] = arg
	}
	e := inner.expr()
	inner.accept(";")
	require(len(inner.tokens) == 0)
	return e
}

func require(condition bool) {
	if !condition {
		panic(unsupported{})
	}
}

// enter counts a step of recursion, and returns the function that ends it.
func (l *limits) enter() func() {
	l.depth++
	l.steps++
	require(l.depth < maxDepth && l.steps < maxSteps)
	return func() { l.depth-- }
}

func (p *parser) peek(ahead int) string {
	if ahead < len(p.tokens) {
		return p.tokens[ahead]
	}
	return ""
}

func (p *parser) next() string {
	require(len(p.tokens) > 0)
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

func (p *parser) accept(token string) bool {
	found := p.peek(0) == token
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(token string) { require(p.accept(token)) }

func (p *parser) expr() *ods.Expr {
	defer p.enter()()
	e := p.binary(1)
	if !p.accept("?") {
		return e
	}
	then := p.expr()
	p.expect(":")
	return choose(e, then, p.expr())
}

func binaryOperator(token string) (name string, precedence int) {
	switch token {
	case "||":
		return "or", 1
	case "&&":
		return "and", 2
	case "|":
		return "bitOr", 3
	case "&":
		return "bitAnd", 4
	case "==":
		return "eq", 5
	case "!=":
		return "ne", 5
	case "<":
		return "lt", 6
	case "<=":
		return "le", 6
	case ">":
		return "gt", 6
	case ">=":
		return "ge", 6
	case "<<":
		return "shiftLeft", 7
	case "+":
		return "add", 8
	case "-":
		return "sub", 8
	case "*":
		return "mul", 9
	case "/":
		return "div", 9
	case "%":
		return "rem", 9
	}
	return "", 0
}

func (p *parser) binary(weakest int) *ods.Expr {
	left := p.unary()
	for {
		name, precedence := binaryOperator(p.peek(0))
		if precedence < weakest {
			return left
		}
		p.next()
		left = operate(name, left, p.binary(precedence+1))
	}
}

func (p *parser) unary() *ods.Expr {
	defer p.enter()()
	switch {
	case p.accept("!"):
		return negate(p.unary())
	case p.accept("-"):
		return operate("sub", ods.Int(0), p.unary())
	case p.accept("~"):
		return operate("sub", ods.Int(-1), p.unary())
	case p.accept("*"), p.accept("+"):
		return p.unary()
	}
	return p.postfix(p.primary())
}

func (p *parser) postfix(e *ods.Expr) *ods.Expr {
	for {
		switch {
		case p.accept("["):
			e = ods.Call("at", e, p.expr())
			p.expect("]")
		case p.accept("."), p.accept("->"):
			p.accept("template")
			name := p.next()
			templates := p.templateArgs()
			if p.accept("(") {
				e = p.method(e, name, templates, p.list(")"))
			} else {
				e = field(e, name)
			}
		default:
			return e
		}
	}
}

func (p *parser) list(end string) []*ods.Expr {
	var items []*ods.Expr
	for !p.accept(end) {
		items = append(items, p.expr())
		require(p.accept(",") || p.peek(0) == end)
	}
	return items
}

func (p *parser) primary() *ods.Expr {
	token := p.next()
	switch {
	case token == "(":
		e := p.expr()
		p.expect(")")
		return e
	case token == "{":
		return ods.Call("list", p.list("}")...)
	case token == "[":
		return p.lambda()
	case token[0] == '"':
		text, err := strconv.Unquote(token)
		require(err == nil)
		return ods.Text(text)
	case ascii.IsDigit(token[0]):
		return number(token)
	}
	require(isName(token))
	if local := p.locals[token]; local != nil {
		return local
	}
	templates := p.templateArgs()
	if templates != nil && strings.HasPrefix(p.peek(0), "::") {
		token += p.next()
	}
	switch {
	case p.accept("("):
		args := p.list(")")
		if Unqualified(token) == "equal_to" && p.accept("(") {
			return p.call("equal", nil, p.list(")"))
		}
		return p.call(token, templates, args)
	case p.accept("{"):
		return p.construct(token, ods.Call("list", p.list("}")...))
	}
	return p.constant(token)
}

func number(token string) *ods.Expr {
	if value, err := strconv.ParseUint(strings.TrimRight(token, "uUlL"), 0, 64); err == nil {
		return ods.Int(int64(value))
	}
	token = strings.TrimRight(token, "fF")
	_, err := strconv.ParseFloat(token, 64)
	require(err == nil)
	return ods.Call("float", ods.Text(token))
}

// templateArgs reads <...> if that is what comes next, and not a comparison. It returns nil otherwise.
func (p *parser) templateArgs() []string {
	if p.peek(0) != "<" {
		return nil
	}
	args, depth := []string{""}, 0
	for i, token := range p.tokens[:min(len(p.tokens), maxDepth)] {
		switch {
		case token == "<":
			depth++
		case token == ">":
			depth--
			if depth == 0 {
				p.tokens = p.tokens[i+1:]
				return args
			}
		case token == "," && depth == 1:
			args = append(args, "")
		case !isName(token) && !ascii.IsDigit(token[0]) && token != "," && token != "*":
			return nil
		case depth == 1:
			args[len(args)-1] += token
		}
	}
	return nil
}

// lambda reads what follows "[". One that is called at once is inlined.
func (p *parser) lambda() *ods.Expr {
	for p.next() != "]" {
		continue
	}
	outer, first := p.locals, p.bound
	p.locals = maps.Clone(outer)
	if p.accept("(") {
		for !p.accept(")") {
			p.locals[p.declarator()] = ods.Call("bound", ods.Int(int64(p.bound)))
			p.bound++
			p.accept(",")
		}
	}
	for p.next() != "{" {
		continue
	}
	body := p.statements()
	count := p.bound - first
	p.locals, p.bound = outer, first
	if !p.accept("(") {
		require(count == 1)
		return ods.Call("lambda", ods.Int(int64(first)), body)
	}
	args := p.list(")")
	require(len(args) == count)
	return p.substitute(body, first, args)
}

// declarator reads a type and a name, and returns the name.
func (p *parser) declarator() string {
	name, words := "", 0
	for ; isName(p.peek(0)) || p.peek(0) == "&" || p.peek(0) == "*"; words++ {
		name = p.next()
		p.templateArgs()
	}
	require(words > 1 && isName(name))
	return name
}

// statements reads the rest of a block, which must end in a return, and gives what it returns.
func (p *parser) statements() *ods.Expr {
	defer p.enter()()
	for p.accept(";") {
		continue
	}
	switch {
	case p.accept("return"):
		e := p.expr()
		p.expect(";")
		p.expect("}")
		return e
	case p.accept("if"):
		p.expect("(")
		condition := p.expr()
		p.expect(")")
		then := p.branch()
		return choose(condition, then, p.statements())
	}
	name := p.declarator()
	if p.accept("[") {
		p.expect("]")
	}
	if p.accept("(") {
		p.locals[name] = p.expr()
		p.expect(")")
	} else {
		p.expect("=")
		p.locals[name] = p.expr()
	}
	p.expect(";")
	return p.statements()
}

func (p *parser) branch() *ods.Expr {
	if p.accept("{") {
		outer := maps.Clone(p.locals)
		defer func() { p.locals = outer }()
		return p.statements()
	}
	p.expect("return")
	e := p.expr()
	p.expect(";")
	return e
}

// substitute replaces the lambda parameters from number first on by args.
func (p *parser) substitute(e *ods.Expr, first int, args []*ods.Expr) *ods.Expr {
	defer p.enter()()
	if e.Func == "bound" {
		if i := int(e.Args[0].Int) - first; 0 <= i && i < len(args) {
			return args[i]
		}
	}
	if len(e.Args) == 0 {
		return e
	}
	copied := ods.Call(e.Func, make([]*ods.Expr, len(e.Args))...)
	for i, arg := range e.Args {
		copied.Args[i] = p.substitute(arg, first, args)
	}
	return copied
}
