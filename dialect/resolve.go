package dialect

import (
	"cmp"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/format"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// resolved holds the hooks for one name, and why they have no syntax if the name should have one.
type resolved[T any] struct {
	hooks   *T
	problem error
}

const inCpp = format.Lack("its syntax is in C++")

// Op returns the hooks of an op.
func (s *set) Op(name string) *syntax.Op { return s.ops.get(name, s.resolveOp).hooks }

// Type returns the syntax of a dialect's type, or nil if it is unknown.
func (s *set) Type(name string) *syntax.Type { return s.types.get(name, s.resolveType).hooks }

// Attr returns the syntax of a dialect's attribute, or nil if it is unknown.
func (s *set) Attr(name string) *syntax.Attr { return s.attrs.get(name, s.resolveAttr).hooks }

// OpProblem says why the custom syntax of a defined op cannot be read, as in "its syntax is in C++".
// It returns nil if it can, or if the op has none.
func (s *set) OpProblem(name string) error { return s.ops.get(name, s.resolveOp).problem }

// TypeProblem is like OpProblem.
func (s *set) TypeProblem(name string) error { return s.types.get(name, s.resolveType).problem }

// AttrProblem is like OpProblem.
func (s *set) AttrProblem(name string) error { return s.attrs.get(name, s.resolveAttr).problem }

// formatsOf prefers the format in a hook to those of the definition.
func formatsOf(hooked string, defined []string) []string {
	if hooked != "" {
		return []string{hooked}
	}
	return defined
}

// RenamedOp returns the hooks of a definition that a rewrite has made.
func (s *set) RenamedOp(def *ods.Op) *syntax.Op { return s.resolveOpWith(def.Name, def).hooks }

func (s *set) resolveOp(name string) resolved[syntax.Op] {
	return s.resolveOpWith(name, s.defs.Op(name))
}

func (s *set) resolveOpWith(name string, def *ods.Op) resolved[syntax.Op] {
	dialect := s.Dialect(ods.DialectOf(name))
	if def != nil && def.Span.Source != nil {
		dialect = &syntax.Dialect{} // hooks rely on the built-in definition, and this is the user's own
	}
	hooks, found := dialect.Ops[name]
	if !found && def != nil && dialect.OpsLike != nil {
		hooks = dialect.OpsLike(def)
	}
	if hooks.Verify == nil && def != nil && usesNearestSymbols(def) {
		hooks.Verify = common.VerifySymbolsDefined
	}
	if hooks.Names == nil && def != nil && namesResultsByGroup(def) {
		hooks.Names = nameResultGroups
	}
	if def != nil && def.FormatSpan.Source != nil {
		hooks.Format, hooks.Parse, hooks.Print, hooks.Fits = "", nil, nil, nil // an OpSyntax has replaced them
		hooks.Swallows = nil
	}
	r := resolved[syntax.Op]{hooks: &hooks}
	if def == nil || hooks.Parse != nil {
		return r
	}
	formats := formatsOf(hooks.Format, def.Formats)
	if len(formats) == 0 && def.SyntaxInCpp && s.isPlainFunction(def) {
		formats = []string{"function-signature"}
	}
	if len(formats) > 0 {
		hooks, r.problem = format.Op(def, formats, hooks, s.scope(ods.DialectOf(name)))
	} else if def.SyntaxInCpp {
		r.problem = inCpp
	}
	return r
}

// usesNearestSymbols reports whether the symbols that an op names are known to be in the symbol table around it.
// Other dialects look for them further out, or leave them unchecked.
func usesNearestSymbols(def *ods.Op) bool {
	return def.HasTrait("SymbolUserOpInterface") && slices.Contains([]string{"emitc", "llvm", "omp", "spirv", "transform"}, ods.DialectOf(def.Name))
}

// isPlainFunction reports whether an op whose syntax is in C++ may be taken to have that of func.func.
// Upstream's function ops that have attributes of their own spell them in ways of their own.
func (s *set) isPlainFunction(def *ods.Op) bool {
	shared := []string{"sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"}
	if s.IsComplete(ods.DialectOf(def.Name)) && slices.ContainsFunc(def.Attrs, func(a ods.Attribute) bool { return !slices.Contains(shared, a.Name) }) {
		return false
	}
	return def.Traits.Has(ods.FunctionLike) && def.Attr("function_type") != nil && len(def.Regions) == 1 && len(def.Operands)+len(def.Results) == 0
}

func (s *set) resolveType(name string) resolved[syntax.Type] {
	dialect, def := ods.DialectOf(name), s.defs.Type(name)
	hooks := s.Dialect(dialect).Types[name]
	if isUsers(def) {
		hooks = syntax.Type{}
	}
	if hooks.Parse != nil {
		return resolved[syntax.Type]{hooks: &hooks}
	}
	return resolveDef(def, hooks.Format, func(formats []string) (syntax.Type, error) { return format.Type(def, formats, s.scope(dialect)) })
}

func (s *set) resolveAttr(name string) resolved[syntax.Attr] {
	dialect, def := ods.DialectOf(name), s.defs.Attr(name)
	hooks := s.Dialect(dialect).Attrs[name]
	if isUsers(def) {
		hooks = syntax.Attr{}
	}
	if hooks.Parse != nil {
		return resolved[syntax.Attr]{hooks: &hooks}
	}
	return resolveDef(def, hooks.Format, func(formats []string) (syntax.Attr, error) {
		return format.Attr(def, formats, hooks.Params, s.scope(dialect))
	})
}

// isUsers reports whether a file that was loaded at run time gives the definition or its syntax.
func isUsers(def *ods.Def) bool {
	return def != nil && cmp.Or(def.FormatSpan.Source, def.Span.Source) != nil
}

func resolveDef[T any](def *ods.Def, hooked string, compile func(formats []string) (T, error)) (r resolved[T]) {
	if def == nil {
		return r
	}
	formats := formatsOf(hooked, def.Formats)
	if len(formats) == 0 {
		if def.SyntaxInCpp || def.NoMnemonic || needsParams(def) {
			return resolved[T]{problem: inCpp}
		}
		formats = []string{""}
	}
	hooks, err := compile(formats)
	if err != nil {
		return resolved[T]{problem: err}
	}
	return resolved[T]{hooks: &hooks}
}

func needsParams(def *ods.Def) bool {
	return len(def.Params) > 1 || len(def.Params) == 1 && def.Params[0].Kind != ods.ParamSelfType
}
