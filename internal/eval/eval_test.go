package eval_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// inline matches a constant that is written in place of an operand, as in `{{1 : i8}}`.
var inline = regexp.MustCompile(`\{\{(.*?)\}\}`)

// compile returns the program that gives the results of the last op of a text. Inline constants go after the head.
func compile(t testing.TB, head, text string) *eval.Program {
	t.Helper()
	var constants []string
	text = inline.ReplaceAllStringFunc(text, func(found string) string {
		value, dialect := strings.Trim(found, "{}"), "arith"
		if strings.Contains(text, "hlo.") {
			dialect = "stablehlo"
		}
		constants = append(constants, fmt.Sprintf("%%inline%d = %s.constant %s\n", len(constants), dialect, value))
		return fmt.Sprintf("%%inline%d", len(constants)-1)
	})
	m := (*store.ModuleHandle)(casetest.Parse(t, head+strings.Join(constants, "")+text)).Module()
	body := m.Top.Region(0).Entry()
	ops := slices.DeleteFunc(slices.Collect(body.Ops()), func(op store.Op) bool { return op.Is("test.input") })
	program, err := eval.Compile(ops, body.Last().Results().AppendTo(nil))
	require.NoError(t, err, text)
	return program
}

func newMachine(ctx context.Context) *eval.Machine {
	return &eval.Machine{Context: ctx, Steps: 1 << 26, MaxElements: 1 << 20}
}

// describe writes the elements in row-major order, after the shape if there is one. Floats get five digits.
func describe(v eval.Value) string {
	var words []string
	if len(v.Shape) > 0 {
		words = append(words, strings.ReplaceAll(fmt.Sprint(v.Shape), " ", "x"))
	}
	for i := range int(min(v.Len(), 64)) {
		element := packed.Tensor{Elem: v.Elem, Data: v.Bytes(i)}
		switch {
		case v.IsPoison(i):
			words = append(words, "poison")
		case v.Elem.Kind == store.ComplexType:
			words = append(words, fmt.Sprintf("%.5g", element.Complex(0)))
		case v.Elem.Kind == store.FloatType:
			words = append(words, fmt.Sprintf("%.5g", element.Float(0)))
		default:
			number, _, _ := strings.Cut(element.Element(0).String(), " : ")
			words = append(words, number)
		}
	}
	return strings.Join(words, " ")
}

// TestOps runs the lines "OPS => RESULTS" of each file. In place of the results there may be why there are none.
func TestOps(t *testing.T) {
	casetest.Each(t, "testdata/*.txtar", func(t *testing.T, c casetest.Case) {
		for _, file := range c.Files {
			t.Run(file.Name, func(t *testing.T) {
				for line := range strings.Lines(string(file.Data)) {
					ops, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
					t.Run("", func(t *testing.T) { require.Equal(t, want, outcome(t, string(c.Comment), ops), ops) })
				}
			})
		}
	})
}

func outcome(t *testing.T, head, text string) string {
	values, err := newMachine(t.Context()).Run(compile(t, head, strings.ReplaceAll(text, "; ", "\n")), nil)
	for word, reason := range map[string]error{"undefined": eval.ErrUndefined, "unknown": eval.ErrUnknown, "too large": eval.ErrTooLarge} {
		if errors.Is(err, reason) {
			return word
		}
	}
	require.NoError(t, err)
	var results []string
	for _, v := range values {
		results = append(results, describe(v))
	}
	return strings.Join(results, ", ")
}

const endlessLoop = `%r = stablehlo.while(%i = {{dense<true> : tensor<i1>}}) : tensor<i1>
	cond { stablehlo.return %i : tensor<i1> } do { stablehlo.return %i : tensor<i1> }`

func TestAnEndlessLoopStops(t *testing.T) {
	program := compile(t, "", endlessLoop)
	_, err := newMachine(t.Context()).Run(program, nil)
	require.ErrorIs(t, err, eval.ErrTooLarge)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = newMachine(ctx).Run(program, nil)
	require.ErrorIs(t, err, context.Canceled)
}

func TestASplatStaysOne(t *testing.T) {
	values, err := newMachine(t.Context()).Run(compile(t, "", strings.ReplaceAll(`
		%a = stablehlo.broadcast_in_dim {{dense<3.0> : tensor<f32>}}, dims = [] : (tensor<f32>) -> HUGE
		%b = stablehlo.transpose %a, dims = [1, 0] : (HUGE) -> HUGE
		%c = stablehlo.multiply %a, %b : HUGE`, "HUGE", "tensor<1000000x1000000xf32>")), nil)
	require.NoError(t, err)
	require.True(t, values[0].IsSplat())
	require.Equal(t, 9.0, values[0].Float(0))
}

// The first operand takes every value of a 16-bit type.
func TestSinglesAgreeWithDoublesThatAreRounded(t *testing.T) {
	const text = `%x, %y = "test.input"() : () -> (!narrow, !narrow)
		%direct = arith.OP %x, %y : !narrow
		%a = arith.extf %x : !narrow to !wide
		%b = arith.extf %y : !narrow to !wide
		%exact = arith.OP %a, %b : !wide
		%rounded = arith.truncf %exact : !wide to !narrow
		%both = tensor.concat dim(0) %direct, %rounded : (!narrow, !narrow) -> tensor<?xELEM>`
	random := rand.NewChaCha8([32]byte{})
	for _, elem := range []string{"f32", "bf16", "f16"} {
		for _, op := range []string{"addf", "subf", "mulf", "divf"} {
			head := "!narrow = tensor<65536x" + elem + ">\n!wide = tensor<65536xf64>\n"
			program := compile(t, head, strings.NewReplacer("OP", op, "ELEM", elem).Replace(text))
			typ := program.Inputs[0].Type
			x, y, splat := packed.New(typ.Elem, typ.Shape), packed.New(typ.Elem, typ.Shape), packed.NewSplat(typ.Elem, typ.Shape)
			for _, data := range [][]byte{x.Data, y.Data, splat.Data} {
				_, _ = random.Read(data) // never fails
			}
			for i := range x.Stored() {
				binary.LittleEndian.PutUint16(x.Bytes(i), uint16(i))
			}
			for _, second := range []packed.Tensor{y, splat} {
				values, err := newMachine(t.Context()).Run(program, []eval.Value{{Tensor: x}, {Tensor: second}})
				require.NoError(t, err)
				both := values[0].Data
				require.True(t, bytes.Equal(both[len(both)/2:], both[:len(both)/2]), "%s on %s", op, elem)
			}
		}
	}
}

// BenchmarkWeights reports the bytes of one operand a second.
func BenchmarkWeights(b *testing.B) {
	for _, elem := range []string{"f32", "bf16", "f16", "i32"} {
		for name, op := range map[string]string{
			"multiply":  "stablehlo.multiply %w, %w : T",
			"transpose": "stablehlo.transpose %w, dims = [1, 0] : (T) -> T",
		} {
			b.Run(name+"/"+elem, func(b *testing.B) {
				program := compile(b, "", strings.ReplaceAll(`%w = "test.input"() : () -> T %r = `+op, "T", "tensor<4096x4096x"+elem+">"))
				t := program.Inputs[0].Type
				weights := packed.New(t.Elem, t.Shape)
				for i := range weights.Data {
					weights.Data[i] = byte(0x30 + i%23)
				}
				b.SetBytes(int64(len(weights.Data)))
				for b.Loop() {
					machine := eval.Machine{Context: b.Context(), Steps: 1 << 40, MaxElements: 1 << 30}
					_, err := machine.Run(program, []eval.Value{{Tensor: weights}})
					require.NoError(b, err)
				}
			})
		}
	}
}
