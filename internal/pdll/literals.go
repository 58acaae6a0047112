package pdll

import (
	"errors"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/dialectset"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

// literals checks the MLIR text of literals, each once, in a module that is then thrown away.
type literals struct {
	file     *pattern.File
	dialects *dialectset.Set // those of module; an include may change the file's
	module   *ir.Module
	valid    map[literal]bool
}

type literal struct {
	kind pattern.Kind
	text string
}

func (l *literals) parse(kind pattern.Kind, text string) (err error) {
	if l.dialects != l.file.Dialects {
		l.dialects, l.valid = l.file.Dialects, map[literal]bool{}
		l.module = (*ir.Module)(store.NewModule(store.NewContext(l.dialects), diag.NewSource("", nil).Span(0, 0)).Handle())
	}
	if l.valid[literal{kind, text}] {
		return nil
	}
	if kind == pattern.Type {
		_, err = parser.Type(l.module, text)
	} else {
		_, err = parser.Attr(l.module, text)
	}
	if located, ok := errors.AsType[*diag.Error](err); ok {
		return errors.New(located.Message)
	}
	l.valid[literal{kind, text}] = err == nil
	return err
}
