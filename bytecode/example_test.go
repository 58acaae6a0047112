package bytecode_test

import (
	"log"
	"os"

	"github.com/mlirrewrite/mlir-rewrite/bytecode"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
)

func ExampleCompile() {
	file, err := pdl.Parse("copy.pdll", []byte(`Pattern Skip => replace op<toy.copy>(x: Value) with x;`))
	if err != nil {
		log.Fatal(err)
	}
	program, err := bytecode.Compile(file)
	if err != nil {
		log.Fatal(err)
	}
	if err := program.Disassemble(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// match any other op:
	//      0  reject
	// rewrite Skip, benefit 0:
	//      1  operand       v0 o0 0
	//      5  replace       o0 (v0)  // copy.pdll:1:17
	//     10  done
	// match "toy.copy":
	//     11  num_operands  o0 1 else 0
	//     15  accept        Skip
}
