package format

import (
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A shape is what the code of a directive may assume about one argument.
type shape struct {
	kind     refKind
	borrowed bool
	arity    ods.Arity // Optional also for an attribute or parameter that may be absent
	class    string    // of an attribute or parameter, or "" if it may be anything
	param    ods.ParamKind
}

// covers reports whether code that was written for s can also handle other.
func (s shape) covers(other shape) bool {
	return s.kind == other.kind && s.borrowed == other.borrowed && s.param == other.param && (s.class == "" || s.class == other.class) &&
		(s.arity == other.arity || other.arity < s.arity && s.arity != ods.VariadicOfVariadic && s.kind != paramRef)
}

func (c *opCompiler) shape(r ref) shape {
	s := shape{kind: r.kind, borrowed: r.borrowed}
	switch {
	case r.kind == operandsRef || r.kind == typesRef:
		s.arity = c.arity(r.index)
	case r.kind == regionsRef && c.isRegionList(r.index), r.kind == successorsRef && c.isSuccessorList(r.index):
		s.arity = ods.Variadic
	case r.kind == attrRef:
		attr := &c.def.Attrs[r.index]
		if attr.Optional {
			s.arity = ods.Optional
		}
		if attr.Constraint != nil {
			s.class = attr.Constraint.Class
		}
	}
	return s
}

func (c *defCompiler) shape(r ref) shape {
	s := shape{kind: r.kind, borrowed: r.borrowed}
	if r.kind == paramRef {
		param := &c.def.Params[r.index]
		s.param, s.class = param.Kind, param.Class
		if param.List {
			s.arity = ods.Variadic
		} else if param.Optional && param.Default == nil {
			s.arity = ods.Optional
		}
	}
	return s
}

// takes reports whether the code of a directive can be given the arguments.
func (c *compiler) takes(name string, code Directive, args []ref) bool {
	if code.Takes != nil {
		return slices.Contains(code.Takes, signature(args))
	}
	if c.onCall == nil && c.borrowsFrom == "" {
		return true
	}
	shapes := make([]shape, len(args))
	for i, arg := range args {
		shapes[i] = c.subject.shape(arg)
	}
	if c.onCall != nil {
		c.onCall(name, shapes)
		return true
	}
	calls := builtinCalls(c.borrowsFrom, name)
	return len(calls) == 0 || slices.ContainsFunc(calls, func(call []shape) bool { return slices.EqualFunc(call, shapes, shape.covers) })
}

// signature spells the kinds of a directive's arguments as Directive.Takes does. The letters follow refKind.
func signature(args []ref) (letters string) {
	for _, arg := range args {
		if arg.kind != textRef {
			letters += string("otarsda"[arg.kind])
		}
	}
	return letters
}

// builtinCalls returns the arguments that the embedded definitions of a dialect pass to a directive.
// Its code was written for those, so they stand in for a declaration.
func builtinCalls(dialect, directive string) (calls [][]shape) {
	defs := ods.Builtin()
	scope := &Scope{
		Defs: defs,
		Directive: func(string) Directive {
			return Directive{Directive: syntax.Directive{
				Parse: func(*syntax.Reader, []*syntax.Slot) {},
				Print: func(*syntax.Writer, store.Op, []*syntax.Slot) {},
			}}
		},
		onCall: func(name string, args []shape) {
			if name == directive {
				calls = append(calls, args)
			}
		},
	}
	mentions := func(format string) bool { return strings.Contains(format, directive) }
	// A format that fails to compile, for want of its hooks, has made its calls by then.
	for _, name := range defs.OpNames(dialect) {
		def := defs.Op(name)
		for _, format := range def.Formats {
			if mentions(format) {
				_ = compiling(func() { compileOp(def, format, syntax.Op{}, scope) })
			}
		}
	}
	compile := func(def *ods.Def) {
		if slices.ContainsFunc(def.Formats, mentions) {
			_, _ = compileDef(def, def.Formats, nil, scope)
		}
	}
	for _, name := range defs.TypeNames(dialect) {
		compile(defs.Type(name))
	}
	for _, name := range defs.AttrNames(dialect) {
		compile(defs.Attr(name))
	}
	return calls
}
