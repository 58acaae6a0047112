package mlirbc

import (
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc/jaxexport"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// joinExport makes the first of the modules of an export, each of which is the gradient of the one before, stand for the file.
func joinExport(file string, modules []*store.Module) {
	modules[0].Binary.Export = file
	for i, m := range modules {
		m.Binary.Signature = signatureOf(mainOf(m))
		if i > 0 {
			modules[i-1].Binary.Gradient = m
		}
	}
}

// mainOf returns the function that JAX calls, or none.
func mainOf(m *store.Module) store.Op {
	if m.Top.NumRegions() == 0 || m.Top.Region(0).IsEmpty() { // it may not have been verified yet
		return store.Op{}
	}
	for op := range m.Top.Region(0).Entry().Ops() {
		if op.Is("func.func") && op.Attr("sym_name") == m.String("main") {
			return op
		}
	}
	return store.Op{}
}

func signatureOf(function store.Op) *store.Attr {
	if !function.Exists() {
		return nil
	}
	return function.Attr("function_type")
}

func writeExport(first *store.Module) ([]string, error) {
	var files [][]string
	for m := range first.WithGradients() {
		if main := mainOf(m); signatureOf(main) != m.Binary.Signature {
			if !main.Exists() {
				return nil, diag.List{diag.Errorf(m.Top.Place(), "the export needs its function @main")}
			}
			return nil, diag.List{diag.Errorf(main.Place(),
				"the export describes @main as %s, so its type cannot become %s", m.Binary.Signature.Brief(), signatureOf(main).Brief())}
		}
		pieces, err := writeModule(m)
		if err != nil {
			return nil, err
		}
		files = append(files, pieces)
	}
	pieces, err := jaxexport.Replace(first.Binary.Export, files)
	if err != nil {
		return nil, diag.List{diag.Errorf(first.Text, "%v", err)}
	}
	return pieces, nil
}
