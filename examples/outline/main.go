// Outline is a pass with natives. It moves each large matrix product, with the ops that only feed it, into an npu.launch.
//
//	go run ./examples/outline examples/outline/model.mlir
package main

import (
	"context"
	_ "embed"
	"io"
	"log"
	"os"

	"github.com/mlirrewrite/mlir-rewrite/bytecode"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

//go:embed outline.pdll
var patterns string

const (
	launchName = "npu.launch"
	// heavyElements is the size of result from which a launch pays.
	heavyElements = 1024
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: outline FILE.mlir")
	}
	if err := run(os.Stdout, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, path string) error {
	engine, err := rewrite.Compile(rewrite.Text("outline.pdll", patterns),
		rewrite.Native("Constraint isHeavy(op: Op)", isHeavy),
		rewrite.Native("Rewrite offload(root: Op, device: Attr)", offload))
	if err != nil {
		return err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	module, err := parser.Parse(path, text, parser.Dialects(engine.Dialects()))
	if err != nil {
		return err
	}
	if _, err := engine.Apply(context.Background(), module); err != nil {
		return err
	}
	return printer.Print(out, module)
}

// isHeavy must fail on an op that is already in a launch, or the pattern would never stop.
func isHeavy(c *bytecode.Call) (bool, error) {
	op := c.Op(0)
	if op.Parent().Name() == launchName || len(op.Results()) != 1 {
		return false, nil
	}
	sizes, _ := op.Result(0).Type().Shape()
	elements := 1.0
	for _, size := range sizes {
		if size == ir.Dynamic {
			return true, nil
		}
		elements *= float64(size)
	}
	return elements >= heavyElements, nil
}

func offload(c *bytecode.Call) (bool, error) {
	b, root := c.Builder(), c.Op(0)
	result := root.Result(0)
	launch, err := b.Create(ir.Before(root), ir.OpSpec{
		Name: launchName, ResultTypes: []ir.Type{result.Type()}, Attrs: map[string]ir.Attr{"device": c.Attr(1)}, Regions: 1,
	})
	if err != nil {
		return false, err
	}
	if err := b.ReplaceUses(result, launch.Result(0)); err != nil {
		return false, err
	}
	body := b.AddBlock(launch.Regions()[0])
	for _, op := range withFeeders(root) {
		if err := b.Move(op, ir.AtEnd(body)); err != nil {
			return false, err
		}
	}
	_, err = b.Create(ir.AtEnd(body), ir.OpSpec{Name: "npu.yield", Operands: []ir.Value{result}})
	return true, err
}

// withFeeders returns op after the ops that do nothing but set up its operands.
func withFeeders(op ir.Op) (ops []ir.Op) {
	for _, operand := range op.Operands() {
		feeder := operand.DefiningOp()
		if feeder.IsValid() && (feeder.Name() == "linalg.fill" || feeder.Name() == "tensor.empty") && operand.NumUses() == 1 {
			ops = append(ops, withFeeders(feeder)...)
		}
	}
	return append(ops, op)
}
