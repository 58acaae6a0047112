package rewrite_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/mlirrewrite/mlir-rewrite/bytecode"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

func ExampleEngine_Apply() {
	engine, err := rewrite.Compile(rewrite.Text("new.pdll", `Pattern => replace op<toy.old> with op<toy.new>;`))
	if err != nil {
		log.Fatal(err)
	}
	module, err := parser.Parse("in.mlir", []byte(`%x = "toy.old"() : () -> i8 // kept`))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := engine.Apply(context.Background(), module); err != nil {
		log.Fatal(err)
	}
	if err := printer.Print(os.Stdout, module); err != nil {
		log.Fatal(err)
	}
	// Output: %x = "toy.new"() : () -> i8 // kept
}

func ExampleNative() {
	engine, err := rewrite.Compile(
		rewrite.Text("wide.pdll", `
			Constraint isWide(v: Value);
			Pattern WideCopy => replace op<toy.copy>(x: [Value, isWide]) with x;`),
		rewrite.Native("Constraint isWide(v: Value)", func(c *bytecode.Call) (bool, error) {
			return c.Value(0).Type().String() == "i64", nil
		}))
	if err != nil {
		log.Fatal(err)
	}
	module, err := parser.Parse("in.mlir", []byte(`%narrow, %wide = "toy.pair"() : () -> (i8, i64)
%0 = "toy.copy"(%narrow) : (i8) -> i8
%1 = "toy.copy"(%wide) : (i64) -> i64`), parser.Dialects(engine.Dialects()))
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
	// Output: in.mlir:3:1 WideCopy
}

func ExampleEngine_Explain() {
	engine, err := rewrite.Compile(rewrite.Text("zero.pdll", `Pattern Zero => erase op<toy.pad> {width = 0 : i64};`))
	if err != nil {
		log.Fatal(err)
	}
	module, err := parser.Parse("in.mlir", []byte(`"toy.pad"() {width = 0 : i32} : () -> ()`))
	if err != nil {
		log.Fatal(err)
	}
	for op := range module.Walk() {
		explanations, err := engine.Explain(op)
		if err != nil {
			log.Fatal(err)
		}
		for _, e := range explanations {
			fmt.Printf("%s: wanted %s, but found %s\n", e.Span.Position(), e.Wanted, e.Found)
		}
	}
	// Output: zero.pdll:1:44: wanted 0 : i64, but found 0 : i32
}

// Patterns take three steps: they are read, compiled, and given to an engine.
func ExampleNew() {
	file, err := pdl.Parse("skip.pdll", []byte(`Pattern => replace op<toy.copy>(x: Value) with x;`))
	if err != nil {
		log.Fatal(err)
	}
	program, err := bytecode.Compile(file)
	if err != nil {
		log.Fatal(err)
	}
	engine, err := rewrite.New(program, rewrite.Once())
	if err != nil {
		log.Fatal(err)
	}
	module, err := parser.Parse("in.mlir", []byte(`%one = "toy.one"() : () -> i8
%copy = "toy.copy"(%one) : (i8) -> i8
"toy.show"(%copy) : (i8) -> ()
`))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := engine.Apply(context.Background(), module); err != nil {
		log.Fatal(err)
	}
	if err := printer.Print(os.Stdout, module); err != nil {
		log.Fatal(err)
	}
	// Output:
	// %one = "toy.one"() : () -> i8
	// "toy.show"(%one) : (i8) -> ()
}

// Options run in order, so the pattern sees the one op that CSE leaves, and ConvertType the op that the pattern makes.
func ExampleCSE() {
	engine, err := rewrite.Compile(
		rewrite.CSE(),
		rewrite.Text("twice.pdll", `Pattern => replace op<arith.addf>(x: Value, x) with op<my.twice>(x);`),
		rewrite.ConvertType("f64", "f32"))
	if err != nil {
		log.Fatal(err)
	}
	module, err := parser.Parse("in.mlir", []byte(`%a = arith.constant 1.5 : f64
%b = arith.constant 1.5 : f64
%sum = arith.addf %a, %b : f64
"my.show"(%sum) : (f64) -> ()`))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := engine.Apply(context.Background(), module); err != nil {
		log.Fatal(err)
	}
	if err := printer.Print(os.Stdout, module); err != nil {
		log.Fatal(err)
	}
	// Output:
	// %a = arith.constant 1.5 : f32
	// %sum = "my.twice"(%a) : (f32) -> f32
	// "my.show"(%sum) : (f32) -> ()
}

func ExampleMatch_Bindings() {
	engine, err := rewrite.Compile(rewrite.Text("queries.pdll", `
Pattern Logs => op<toy.log>(values: ValueRange) {level? = level: Attr};
Pattern Loud { let log = op<toy.log> {level = n: Attr}; n > 2; log; }`))
	if err != nil {
		log.Fatal(err)
	}
	module, err := parser.Parse("in.mlir", []byte(`
%x, %y = "toy.pair"() : () -> (i8, i8)
"toy.log"(%y, %x) {level = 3 : i8} : (i8, i8) -> ()`))
	if err != nil {
		log.Fatal(err)
	}
	matches, _, err := engine.Find(context.Background(), module)
	if err != nil {
		log.Fatal(err)
	}
	for _, match := range matches {
		bindings, err := match.Bindings()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(match.Pattern.Name, bindings)
	}
	// Output:
	// Logs map[level:3 : i8 values:%y, %x]
	// Loud map[log:"toy.log"(%y, %x) {level = 3 : i8} : (i8, i8) -> () n:3 : i8]
}
