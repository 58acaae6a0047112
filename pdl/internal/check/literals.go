package check

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/literal"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lower"
)

// literals checks the MLIR text of literals, each once, in a module that is then thrown away.
type literals struct {
	file     *pattern.File
	dialects syntax.Dialects // those of module; an include may change the file's
	module   *store.Module
	valid    map[literalKey]bool
}

type literalKey struct {
	kind pattern.Kind
	text string
}

func (l *literals) check(t *lower.Literal) *diag.Error {
	if l.dialects != l.file.Dialects {
		l.dialects, l.module, l.valid = l.file.Dialects, literal.Scratch(l.file.Dialects), map[literalKey]bool{}
	}
	key := literalKey{t.Kind, t.Text}
	if l.valid[key] {
		return nil
	}
	_, fault := literal.Parse(l.module, t.Kind, t.Text, t.Span)
	l.valid[key] = fault == nil
	return fault
}
