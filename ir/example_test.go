package ir_test

import (
	"fmt"
	"log"
	"os"

	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func parse(text string) *ir.Module { return must(parser.Parse("in.mlir", []byte(text))) }

func ExampleModule_Walk() {
	module := parse(`func.func @square(%x: f32) -> f32 {
  %y = arith.mulf %x, %x : f32
  return %y : f32
}`)
	for op := range module.Walk() {
		fmt.Println(op.Position(), op.Name(), "in", op.Parent().Name())
	}
	// Output:
	// in.mlir:1:1 func.func in builtin.module
	// in.mlir:2:3 arith.mulf in func.func
	// in.mlir:3:3 func.return in func.func
}

func ExampleType_Shape() {
	t := must(parser.Type(parse(""), "tensor<?x8xbf16>"))
	sizes, _ := t.Shape()
	fmt.Println(sizes[0] == ir.Dynamic, sizes[1], t.Elem(), t.Elem().Width())
	// Output: true 8 bf16 16
}

func ExampleOp_Constant() {
	for op := range parse(`%primes = "tf.Const"() {value = dense<[2, 3, 5]> : tensor<3xi32>} : () -> tensor<3xi32>`).Walk() {
		for element := range op.Constant().Elems() {
			n, _ := element.Int()
			fmt.Println(n)
		}
	}
	// Output:
	// 2
	// 3
	// 5
}

func ExampleAttr_AffineMap() {
	transpose, _ := must(parser.Attr(parse(""), "affine_map<(i, j) -> (j, i)>")).AffineMap()
	for axis, subscript := range transpose.Results {
		fmt.Println("axis", axis, "is dimension", subscript.Value)
	}
	// Output:
	// axis 0 is dimension 1
	// axis 1 is dimension 0
}

func ExampleModule_Edit() {
	module := parse(`func.func @f(%x: f32) -> f32 {
  %y = "toy.square"(%x) : (f32) -> f32 // kept
  return %y : f32
}`)
	err := module.Edit(func(b *ir.Builder) error {
		for op := range module.Walk() {
			if op.Name() != "toy.square" {
				continue
			}
			x := op.Operand(0)
			product, err := b.Create(ir.Before(op), ir.OpSpec{Name: "arith.mulf", Operands: []ir.Value{x, x}})
			if err != nil {
				return err
			}
			if err := b.Replace(op, product.Result(0)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := printer.Print(os.Stdout, module); err != nil {
		log.Fatal(err)
	}
	// Output:
	// func.func @f(%x: f32) -> f32 {
	//   %y = arith.mulf %x, %x : f32 // kept
	//   return %y : f32
	// }
}
