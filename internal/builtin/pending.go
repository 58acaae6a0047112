// Package builtin reads and writes the builtin types and attributes.
package builtin

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/affine"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

const pending = "builtin: not written yet"

func ReadType(r *syntax.Reader) *store.Type                                 { panic(pending) }
func ReadAttr(r *syntax.Reader, t *store.Type) *store.Attr                  { panic(pending) }
func ReadLoc(r *syntax.Reader) *store.Attr                                  { panic(pending) }
func WriteType(w *syntax.Writer, t *store.Type)                             { panic(pending) }
func WriteAttr(w *syntax.Writer, a *store.Attr, elision syntax.Elision)     { panic(pending) }
func WriteLoc(w *syntax.Writer, a *store.Attr)                              { panic(pending) }
func ReadDimensions(r *syntax.Reader, allowDynamic, trailingX bool) []int64 { panic(pending) }
func WriteDimensions(w *syntax.Writer, shape []int64)                       { panic(pending) }
func ReadAffineOperands(r *syntax.Reader, brackets string) (*affine.Map, []syntax.Operand) {
	panic(pending)
}
func WriteAffineOperands(w *syntax.Writer, m *affine.Map, operands store.Range)     { panic(pending) }
func ReadFloat(r *syntax.Reader, t *store.Type) *store.Attr                         { panic(pending) }
func ReadInteger(r *syntax.Reader, t *store.Type) *store.Attr                       { panic(pending) }
func FloatType(ctx *store.Context, name string) *store.Type                         { panic(pending) }
func Float(t *store.Type, value float64) *store.Attr                                { panic(pending) }
func FloatValue(a *store.Attr) float64                                              { panic(pending) }
func ConvertFloat(a *store.Attr, t *store.Type) (converted *store.Attr, exact bool) { panic(pending) }
func Element(a *store.Attr, i int) *store.Attr                                      { panic(pending) }
func Dense(t *store.Type, elems []*store.Attr) (*store.Attr, error)                 { panic(pending) }
func DenseArray(elem *store.Type, elems []*store.Attr) (*store.Attr, error)         { panic(pending) }
func CheckType(t *store.Type) error                                                 { panic(pending) }
func FusedLoc(ctx *store.Context, metadata *store.Attr, locs ...*store.Attr) *store.Attr {
	panic(pending)
}
