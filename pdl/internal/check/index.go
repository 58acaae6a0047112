package check

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/ast"
)

// An Index tells an editor what the names in a file and its includes stand for. It is filled in even if the file has errors,
// but knows nothing of a statement that did not parse.
type Index struct {
	Symbols []*Symbol // in the order of their declarations
	Uses    []Use
	Ops     []OpUse
	// Includes holds each #include's path, with the file that it led to.
	Includes []IncludeUse
	// Definitions holds the included .td files, whose constraints are in scope but are not among Symbols.
	Definitions []*ods.Include
}

// SymbolKind says what sort of thing a name stands for.
type SymbolKind uint8

// The kinds.
const (
	VariableSymbol SymbolKind = iota
	ConstraintSymbol
	RewriteSymbol
	PatternSymbol
	PredeclaredSymbol
	brokenSymbol
)

// A Symbol is a declared name.
type Symbol struct {
	Name string
	Kind SymbolKind
	Span diag.Span // of the name
	// Detail is a variable's type or a function's signature.
	Detail string
	// OpName is set for a variable that is an op of known name.
	OpName string
	// ScopeEnd is the offset at which a local name stops being visible, and 0 for a name at the top level.
	ScopeEnd int
	// ScopeStart is the offset after which it is visible. In a comprehension, that is before its declaration.
	ScopeStart int
}

// A Use is a name that refers to a Symbol.
type Use struct {
	Span   diag.Span
	Symbol *Symbol
}

// An OpUse is an op's name in op<...> or Op<...>.
type OpUse struct {
	Name ast.Name
	// Expression is the whole op expression, or the constraint's name.
	Expression diag.Span
}

// An IncludeUse is an #include that was found. File is empty if it is not on disk.
type IncludeUse struct {
	Span diag.Span
	File string
}

func (x *Index) add(s *symbol) {
	s.entry = &Symbol{Name: s.name.Text, Kind: s.kind, Span: s.name.Span, ScopeStart: s.name.Span.End}
	switch s.kind {
	case brokenSymbol:
		s.entry.Kind = VariableSymbol
	case VariableSymbol:
		s.entry.Detail, s.entry.OpName = s.typ.String(), s.typ.opName
	case ConstraintSymbol, RewriteSymbol:
		s.entry.Detail = s.signatures[0].span.Text()
	}
	x.Symbols = append(x.Symbols, s.entry)
}
