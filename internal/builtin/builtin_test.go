package builtin_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/mlirrewrite/mlir-rewrite/internal/builtin"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

// reader returns a function that reads attributes into one context.
func reader(t testing.TB) func(text string) (*store.Attr, error) {
	module, err := parser.Parse("empty.mlir", nil)
	require.NoError(t, err)
	return func(text string) (*store.Attr, error) {
		a, err := parser.Attr(module, text)
		return store.AttrHandle(a).Attr(), err
	}
}

func TestSpellings(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/spellings.txtar")
	require.NoError(t, err)
	read := reader(t)
	for _, file := range archive.Files {
		for line := range strings.Lines(string(file.Data)) {
			text, want, _ := strings.Cut(strings.TrimSpace(line), "  =>  ")
			a, err := read(text)
			if file.Name == "refused" {
				require.ErrorContains(t, err, want, text)
				continue
			}
			require.NoError(t, err, text)
			require.Equal(t, cmp.Or(want, text), a.String())
			if a.Kind != store.AffineMapAttr { // a second reading may simplify one further, in mlir-opt too
				again, err := read(a.String())
				require.NoError(t, err, text)
				require.Equal(t, a.String(), again.String())
			}
		}
	}
}

func TestLimits(t *testing.T) {
	const many = 100000
	read := reader(t)
	for want, text := range map[string]string{
		"operators":  "affine_map<(i)[s] -> (i" + strings.Repeat(" floordiv s", many) + ")>",
		"nested":     "affine_map<(i) -> (" + strings.Repeat("-(", many),
		"is nested":  "dense<" + strings.Repeat("[", many) + "> : tensor<i8>",
		"deep":       "loc(" + strings.Repeat(`"name"(`, many),
		"hex digits": "0x" + strings.Repeat("7E", 2*many) + " : i16777215",
		"bits wide":  "dense<[1, 2]> : tensor<2xi16777215>",
	} {
		_, err := read(text)
		require.ErrorContains(t, err, want)
	}
}

func TestElementsRebuildTheirAttribute(t *testing.T) {
	read := reader(t)
	for text, last := range map[string]string{
		"dense<[true, false]> : tensor<2xi1>":               "false",
		`dense<"0x01FF"> : tensor<2xi8>`:                    "-1 : i8",
		"dense<[1, 18446744073709551615]> : vector<2xui64>": "18446744073709551615 : ui64",
		"dense<[1, -2]> : tensor<2xi100>":                   "-2 : i100",
		"dense<2.5> : tensor<3xf80>":                        "2.500000e+00 : f80",
		"dense<[(1, 2), (3, -4)]> : tensor<2xcomplex<i4>>":  "[3 : i4, -4 : i4]",
		`dense<["a", "b"]> : tensor<2x!demo.text>`:          `"b"`,
		"array<bf16: 1.0, -3.0>":                            "-3.000000e+00 : bf16",
	} {
		a, err := read(text)
		require.NoError(t, err)
		elems := make([]*store.Attr, a.Len())
		for i := range elems {
			elems[i] = builtin.Element(a, i)
		}
		require.Equal(t, last, elems[len(elems)-1].String())
		build, as := builtin.Dense, a.Type
		if a.Kind == store.DenseArrayAttr {
			build, as = builtin.DenseArray, a.Value
		}
		rebuilt, err := build(as, elems)
		require.NoError(t, err)
		require.Same(t, a, rebuilt, text)
		_, err = build(as, []*store.Attr{a.Context().Unit})
		require.ErrorContains(t, err, "but found 'unit'")
	}
}

func TestHexEndStopsAtEveryOtherByte(t *testing.T) {
	const digits = "0123456789abcdefABCDEF"
	valid := strings.Repeat(digits, 4)
	for c := range 256 {
		for at := range len(valid) {
			want := at
			if strings.IndexByte(digits, byte(c)) >= 0 {
				want = len(valid)
			}
			require.Equal(t, want, builtin.HexEnd(valid[:at]+string([]byte{byte(c)})+valid[at+1:], 0))
		}
	}
}

func BenchmarkDenseHex(b *testing.B) {
	text := []byte(`"demo.op"() {v = dense<"0x` + strings.Repeat("0123456789abcdef", 100<<20/16) + `"> : tensor<13107200xf32>} : () -> ()`)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, err := parser.Parse("weights.mlir", text)
		require.NoError(b, err)
	}
}
