package parser

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/ir"
)

// Type returns the type that text spells, such as "tensor<4xf32>", for use in the module. An error is a diag.List.
func Type(m *ir.Module, text string) (ir.Type, error) {
	t, err := readFragment(m, text, (*syntax.Reader).Type)
	return ir.Type(t.Handle()), err
}

// Attr returns the attribute that text spells, such as "4 : i32", for use in the module. An error is a diag.List.
func Attr(m *ir.Module, text string) (ir.Attr, error) {
	a, err := readFragment(m, text, (*syntax.Reader).Attr)
	return ir.Attr(a.Handle()), err
}

// newModule returns an empty module whose context can read text.
func newModule(dialects store.Dialects, text diag.Span) *store.Module {
	m := store.NewModule(store.NewContext(dialects), text)
	handle := (*ir.Module)(m.Handle())
	m.ParseType = func(text string) (*store.Type, error) { return readFragment(handle, text, (*syntax.Reader).Type) }
	m.ParseAttr = func(text string) (*store.Attr, error) { return readFragment(handle, text, (*syntax.Reader).Attr) }
	return m
}

func readFragment[T store.Type | store.Attr](m *ir.Module, text string, read func(*syntax.Reader) *T) (*T, error) {
	span := diag.NewSource("<text>", []byte(text)).Span(0, len(text))
	p := newParser((*store.ModuleHandle)(m).Module(), span, &file{refusesMisfits: true, isFragment: true})
	defer p.Editor.Close()
	var result *T
	if fault := syntax.Catch(func() {
		result = read(&p.Reader)
		if !p.AtEnd() {
			p.Expected("nothing more")
		}
	}); fault != nil {
		return nil, diag.List{fault}
	}
	return result, nil
}
