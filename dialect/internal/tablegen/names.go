package tablegen

import "github.com/mlirrewrite/mlir-rewrite/diag"

// names is one level of the local names that the parser can see.
type names struct {
	outer *names
	// scope holds the variables of this level. It is nil where statements run at once, so that values are known.
	scope    *scope
	bindings map[string]binding

	// body is set at the level of a class or def.
	body    *body
	isClass bool
	defName string
}

// A binding is a variable of a scope, or else a known value.
type binding struct {
	index int
	value Value
}

func (p *parser) openNames(s *scope) { p.names = &names{outer: p.names, scope: s} }

func (p *parser) closeNames() { p.names = p.names.outer }

func (n *names) bind(name string, at diag.Span, b binding) {
	if earlier, exists := n.bindings[name]; exists && (n.scope == nil || earlier.index >= n.scope.parameters || n.scope.variables[b.index].typ != nil) {
		fail(at, "'%s' is already declared in this scope", name)
	}
	if n.bindings == nil {
		n.bindings = map[string]binding{}
	}
	n.bindings[name] = b
}

func (n *names) declare(v variable, at diag.Span) {
	n.scope.variables = append(n.scope.variables, v)
	n.bind(v.name, at, binding{index: len(n.scope.variables) - 1})
}

// local returns what a name means in the enclosing scopes, or nil.
func (p *parser) local(name string, at place) expr {
	p.usedName = p.usedName || name == "NAME"
	for n := p.names; n != nil; n = n.outer {
		b, isBound := n.bindings[name]
		// A field hides a template parameter, but not a defvar.
		if n.body != nil && (!isBound || b.index < n.scope.parameters) {
			if _, isField := n.body.index[name]; isField {
				return &fieldRef{at, name}
			}
		}
		switch {
		case isBound && n.scope == nil:
			return &constant{at, b.value}
		case isBound:
			return &variableRef{at, n.scope, b.index}
		case n.isClass && name == "NAME":
			return &selfName{at}
		}
	}
	return nil
}

// global returns the def or global variable of that name, or nil.
func (p *parser) global(name string, at place) expr {
	if r := p.e.records.byName[name]; r != nil {
		return &constant{at, defValue(r)}
	}
	if v, exists := p.globals[name]; exists {
		return &constant{at, v}
	}
	for n := p.names; n != nil; n = n.outer {
		if n.defName == name {
			return &selfRef{at}
		}
	}
	return nil
}

func (p *parser) defineGlobal(name token, v Value) {
	if p.global(name.text, place{}) != nil {
		fail(name.span, "'%s' is already defined", name.text)
	}
	p.globals[name.text] = v
}
