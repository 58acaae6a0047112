package rewrite_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

func ExampleValidate() {
	engine, err := rewrite.Compile(rewrite.Validate(),
		rewrite.Text("abs.pdll", `Pattern DropAbs => replace op<math.absi>(x: Value) with x;`))
	if err != nil {
		log.Fatal(err)
	}
	module, err := parser.Parse("in.mlir", []byte(`%x = "toy.read"() : () -> i8
%size = math.absi %x : i8`))
	if err != nil {
		log.Fatal(err)
	}
	_, err = engine.Apply(context.Background(), module)
	fmt.Println(err)
	// Output:
	// abs.pdll:1:1: error: pattern 'DropAbs' changes the result
	// Pattern DropAbs => replace op<math.absi>(x: Value) with x;
	// ^
	// in.mlir:2:1: note: with %x = -1 : i8, 'math.absi' gives 1, but its replacement gives -1
	// %size = math.absi %x : i8
	// ^
}

// With an evaluator, an op of your own is folded, and the patterns that lower it are validated.
func ExampleValidate_ownOp() {
	dialects := dialect.Builtin().WithEvaluator("toy.twice", func(e dialect.Evaluation) ([]ir.Attr, error) {
		x, ok := e.Operands[0].Int()
		if !ok {
			return nil, dialect.ErrUndefined
		}
		return []ir.Attr{e.Module.NewInt(e.ResultTypes[0], 2*x)}, nil
	})
	engine, err := rewrite.Compile(rewrite.Dialects(dialects), rewrite.Validate(), rewrite.Use("fold"),
		rewrite.Text("lower.pdll", `Pattern => replace op<toy.twice>(x: Value) with op<arith.addi>(x, x);`))
	if err != nil {
		log.Fatal(err)
	}
	module, err := parser.Parse("in.mlir", []byte(`%x = "toy.read"() : () -> i8
%c = arith.constant 21 : i8
%a = "toy.twice"(%x) : (i8) -> i8
%b = "toy.twice"(%c) : (i8) -> i8
"toy.show"(%a, %b) : (i8, i8) -> ()
`), parser.Dialects(engine.Dialects()))
	if err != nil {
		log.Fatal(err)
	}
	result, err := engine.Apply(context.Background(), module)
	if err != nil {
		log.Fatal(err)
	}
	if err := printer.Print(os.Stdout, module); err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Validated, "validated,", result.Unchecked, "unchecked")
	// Output:
	// %x = "toy.read"() : () -> i8
	// %a = arith.addi %x, %x : i8
	// %b = arith.constant 42 : i8
	// "toy.show"(%a, %b) : (i8, i8) -> ()
	// 2 validated, 0 unchecked
}
