package printer_test

import (
	"log"
	"os"

	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

func ExamplePrint() {
	module, err := parser.Parse("in.mlir", []byte("%one = arith.constant 0x1 : i8 // kept\n"))
	if err != nil {
		log.Fatal(err)
	}
	if err := printer.Print(os.Stdout, module); err != nil {
		log.Fatal(err)
	}
	if err := printer.Print(os.Stdout, module, printer.Reformat()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// %one = arith.constant 0x1 : i8 // kept
	// module {
	//   %c1_i8 = arith.constant 1 : i8
	// }
}
