package rewrite_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/mlirrewrite/mlir-rewrite/bytecode"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

func lower(ctx context.Context, patterns string, src []byte) error {
	engine, err := rewrite.Compile(rewrite.File(patterns),
		rewrite.Native("Constraint isWide(v: Value)", func(c *bytecode.Call) (bool, error) {
			return c.Value(0).Type().String() == "i64", nil
		}))
	if err != nil {
		return err
	}
	module, err := parser.Parse("in.mlir", src, parser.Dialects(engine.Dialects()))
	if err != nil {
		return err
	}
	result, err := engine.Apply(ctx, module)
	if err != nil {
		return err
	}
	for op := range result.Created() {
		fmt.Println("created", op.Name(), "for", op.Position())
	}
	return printer.Print(os.Stdout, module)
}

func Example() {
	src := []byte(`%n = "toy.read"() : () -> i64
"toy.show"(%n) : (i64) -> ()`)
	if err := lower(context.Background(), "testdata/lower.pdll", src); err != nil {
		log.Fatal(err)
	}
	// Output:
	// created toy.show64 for in.mlir:2:1
	// %n = "toy.read"() : () -> i64
	// "toy.show64"(%n) : (i64) -> ()
}

func ExampleEngine_Find() {
	engine, err := rewrite.Compile(rewrite.Use("arith"))
	if err != nil {
		log.Fatal(err)
	}
	module, err := parser.Parse("in.mlir", []byte(`%x = "toy.read"() : () -> i8
%zero = arith.subi %x, %x : i8`))
	if err != nil {
		log.Fatal(err)
	}
	matches, _, err := engine.Find(context.Background(), module)
	if err != nil {
		log.Fatal(err)
	}
	for _, match := range matches {
		fmt.Println(match.Op.Position(), match.Pattern.Name)
	}
	// Output: in.mlir:2:1 CancelsItself
}

func ExampleSets() {
	fmt.Println(rewrite.Sets())
	// Output: [arith fold scf stablehlo tensor]
}
