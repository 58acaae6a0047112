package printer_test

import (
	"bytes"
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

func ExampleBytecode() {
	module, err := parser.Parse("in.mlir", []byte("%one = arith.constant 1 : i8"))
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := printer.Print(&file, module, printer.Bytecode()); err != nil {
		log.Fatal(err)
	}
	again, err := parser.Parse("in.mlirbc", file.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	if err := printer.Print(os.Stdout, again); err != nil {
		log.Fatal(err)
	}
	// Output:
	// module {
	//   %c1_i8 = arith.constant 1 : i8
	// }
}
