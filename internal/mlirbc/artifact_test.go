package mlirbc_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc/vhlo"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

// headerOf returns the version of the container, and the producer.
func headerOf(file string) string { return file[:strings.IndexByte(file, 0)] }

func TestArtifactsAreReadAndWrittenForTheirVersion(t *testing.T) {
	for _, name := range []string{"model.0.9.0", "model.0.10.0", "model.0.12.0", "model.0.14.0", "model.1.15.0", "sharded.1.15.0"} {
		t.Run(name, func(t *testing.T) {
			source, _, _ := strings.Cut(name, ".")
			module := load(t, name+".mlirbc")
			require.Equal(t, casetest.Print(t, load(t, source+".mlir"), printer.Reformat()), casetest.Print(t, module))
			requireKept(t, module)

			written := binaryOf(t, module)
			require.Equal(t, headerOf(readFile(t, name+".mlirbc")), headerOf(written))
			require.NotContains(t, written, "stablehlo\x00")
		})
	}
}

func TestArtifactThatNamesNoVersion(t *testing.T) {
	for name, version := range map[string]string{"model.0.9.0": "0.9", "model.0.12.0": "0.12", "model.1.15.0": "1.9"} {
		module := casetest.Parse(t, strings.Replace(readFile(t, name+".mlirbc"), "StableHLO_v", "MLIR-trunk-", 1))
		require.Equal(t, textOf(t, load(t, name+".mlirbc")), textOf(t, module))
		require.Equal(t, version, vhlo.Version(inside(module).Binary.ArtifactVersion).String())
		requireKept(t, module)
	}
}

// asArtifact returns the module of a text as if it had been read from an artifact.
func asArtifact(t *testing.T, text, version string) *ir.Module {
	module := casetest.Parse(t, binaryOf(t, casetest.Parse(t, text, parser.Strict())), parser.Strict())
	binary := inside(module).Binary
	binary.Producer = "StableHLO_v" + version
	binary.ArtifactVersion = int(vhlo.VersionOf(binary.Producer))
	return module
}

func TestArtifactRefusesWhatItsVersionLacks(t *testing.T) {
	for _, c := range []struct{ arg, op, tooOld, since string }{
		{"tensor<f32>", "stablehlo.tan %x : tensor<f32>", "1.3", "1.4"},
		{"tensor<i2>", "stablehlo.abs %x : tensor<i2>", "1.1", "1.2"},
		{"tensor<2x!quant.uniform<i8:f32:0, {1.0, 2.0:3}>>", "stablehlo.constant dense<1> : tensor<i8>", "0.17", "0.18"},
		{"!stablehlo.future<tensor<!quant.uniform<u8:f32, 0.5:128>>>", "stablehlo.constant dense<1> : tensor<i8>", "1.14", "1.15"},
		{"tensor<f32>", "stablehlo.custom_call @f() {api_version = 4 : i32, backend_config = {a = 1}} : () -> tensor<f32>", "1.2", "1.3"},
		{"tensor<f32>", `stablehlo.sine %x {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<f32>`, "1.9", "1.10"},
	} {
		text := "func.func @main(%x: " + c.arg + ") {\n%y = " + c.op + "\nreturn\n}"
		require.ErrorContains(t, writeError(asArtifact(t, text, c.tooOld+".0")), "needs "+c.since)
		requireKept(t, asArtifact(t, text, c.since+".0"))
	}
}

func TestArtifactRefusesANewDialect(t *testing.T) {
	for _, op := range []string{"math.exp", "vhlo.abs_v1"} {
		module := load(t, "model.1.15.0.mlirbc")
		apply(t, module, `Pattern => replace op<stablehlo.exponential>(x: Value) with op<`+op+`>(x);`)
		require.ErrorContains(t, writeError(module), "cannot hold '"+op+"'")
	}
}

func TestVHLOAsTextMakesNoArtifact(t *testing.T) {
	module := casetest.Parse(t, `func.func @f(%x: !vhlo.f32_v1) {
		%y = "vhlo.abs_v1"(%x) : (!vhlo.f32_v1) -> !vhlo.f32_v1
		return
	}`)
	requireKept(t, module)
	require.Zero(t, inside(casetest.Parse(t, binaryOf(t, module))).Binary.ArtifactVersion)
}

func TestShardingsUseTheFirstEncodingThatHoldsThem(t *testing.T) {
	for _, unreduced := range []string{``, `, unreduced={"x"}`, `, unreduced=max{"x"}`} {
		text := `sdy.mesh @m = <["x"=2]>
		func.func @main(%x: tensor<2xf32> {sdy.sharding = #sdy.sharding<@m, [{}]` + unreduced + `>}) { return }`
		module := asArtifact(t, text, "1.15.0")
		require.NotContains(t, binaryOf(t, module), "#sdy", "it is stored as text")
		requireKept(t, module)
	}
}

func TestExportIsRewrittenWithItsGradient(t *testing.T) {
	module := load(t, "difference.jax")
	require.Equal(t, 3, strings.Count(textOf(t, module), "stablehlo.multiply"))
	apply(t, module, `Pattern => replace op<stablehlo.multiply>(a: Value, b: Value) with op<stablehlo.power>(a, b);`)
	require.Equal(t, 3, strings.Count(textOf(t, module), "stablehlo.power"))
	requireKept(t, module)

	written := binaryOf(t, module)
	require.Equal(t, 2, strings.Count(written, "ML\xefR"), "the old modules are left in it")
	requireKept(t, casetest.Parse(t, written))
}

func TestExportKeepsItsSignature(t *testing.T) {
	module := load(t, "difference.jax")
	engine, err := rewrite.Compile(rewrite.ConvertType("f32", "f16"))
	require.NoError(t, err)
	_, err = engine.Apply(t.Context(), module)
	require.NoError(t, err)
	require.ErrorContains(t, writeError(module), "the export describes @main as")
}
