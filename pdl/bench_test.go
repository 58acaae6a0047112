package pdl_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/pdl"
)

func BenchmarkParse4000Patterns(b *testing.B) {
	var text []byte
	for k := range 2000 {
		text = fmt.Appendf(text, `Pattern Lower%[1]d with benefit(1) => replace op<src.op%[1]d>(a: Value, b: Value) {axis = v: Attr} -> (t: Type)
  with op<dst.op%[1]d>(op<dst.cast>(a) -> (t), b) {dim = v} -> (t);
Pattern Fuse%[1]d with benefit(2) => replace op<src.op%[1]d>(op<src.relu>(a: Value).0, b: Value) {axis = attr<"0 : i64">} -> (t: Type)
  with op<dst.fused%[1]d>(a, b) -> (t);
`, k)
	}
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		_, err := pdl.Parse("many.pdll", text)
		require.NoError(b, err)
	}
}
