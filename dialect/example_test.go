package dialect_test

import (
	"fmt"
	"log"
	"os"

	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

func ExampleBuiltin() {
	_, err := parser.Parse("in.mlir", []byte("%x = index.constant 4"), parser.Dialects(dialect.Builtin()), parser.Strict())
	fmt.Println(err)
	// Output: <nil>
}

func ExampleLoad() {
	set, err := dialect.Load(dialect.Builtin(), []string{"testdata/toy.td"}, nil)
	if err != nil {
		log.Fatal(err)
	}
	module, err := parser.Parse("in.mlir", []byte("%x = toy.zero : i8"), parser.Dialects(set))
	if err != nil {
		log.Fatal(err)
	}
	if err := printer.Print(os.Stdout, module, printer.Generic()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// "builtin.module"() ({
	//   %0 = "toy.zero"() : () -> i8
	// }) : () -> ()
}
