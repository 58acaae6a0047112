package parser_test

import (
	"fmt"
	"log"

	"github.com/mlirrewrite/mlir-rewrite/parser"
)

func ExampleParse() {
	module, err := parser.Parse("in.mlir", []byte("%one = arith.constant 1 : i8\ntoy.show %one"))
	if err != nil {
		log.Fatal(err)
	}
	for op := range module.Walk() {
		fmt.Println(op.Name(), "opaque:", op.IsOpaque())
	}
	// Output:
	// arith.constant opaque: false
	// toy.show opaque: true
}

func ExampleType() {
	module, err := parser.Parse("empty.mlir", nil)
	if err != nil {
		log.Fatal(err)
	}
	t, err := parser.Type(module, "vector<4 x f16>")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(t, t.Elem())
	// Output: vector<4xf16> f16
}

func ExampleAttr() {
	module, err := parser.Parse("empty.mlir", nil)
	if err != nil {
		log.Fatal(err)
	}
	a, err := parser.Attr(module, "0x10 : i32")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(a.Int())
	// Output: 16 true
}
