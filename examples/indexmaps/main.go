// Indexmaps lists the loops of each linalg.generic in a file, with their kinds, their sizes and the operands that they index.
//
//	go run ./examples/indexmaps examples/indexmaps/kernels.mlir
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: indexmaps FILE.mlir")
	}
	if err := run(os.Stdout, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	module, err := parser.Parse(path, text)
	if err != nil {
		return err
	}
	var report strings.Builder
	for op := range module.Walk() {
		if op.Name() != "linalg.generic" {
			continue
		}
		fmt.Fprintln(&report, op.Position())
		for loop := range op.Attr("iterator_types").Len() {
			fmt.Fprintln(&report, " ", describeLoop(op, loop))
		}
	}
	_, err = io.WriteString(out, report.String())
	return err
}

func describeLoop(op ir.Op, loop int) string {
	kind, _ := op.Attr("iterator_types").At(loop).Enum()
	size := "?"
	var axes []string
	for i, operand := range op.Operands() {
		indexing, _ := op.Attr("indexing_maps").At(i).AffineMap()
		shape, _ := operand.Type().Shape()
		for axis, subscript := range indexing.Results {
			if !mentions(subscript, loop) {
				continue
			}
			axes = append(axes, fmt.Sprintf("%s[%d]", operand.Name(), axis))
			// Only a subscript that is the loop alone tells its size.
			if subscript.Kind == ir.AffineDim && axis < len(shape) && shape[axis] != ir.Dynamic {
				size = fmt.Sprint(shape[axis])
			}
		}
	}
	return fmt.Sprintf("d%d: %s, size %s, indexes %s", loop, kind, size, strings.Join(axes, " "))
}

func mentions(e ir.AffineExpr, loop int) bool {
	if e.Left == nil {
		return e.Kind == ir.AffineDim && e.Value == int64(loop)
	}
	return mentions(*e.Left, loop) || mentions(*e.Right, loop)
}
