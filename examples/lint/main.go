// Lint warns of each op that one of its patterns matches, and exits with status 1 if there is any.
//
//	go run ./examples/lint examples/lint/suspect.mlir
package main

import (
	"context"
	"embed"
	"fmt"
	"log"
	"os"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

//go:embed rules.pdll
var rules embed.FS

func main() {
	log.SetFlags(0)
	findings, err := lint(os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	if len(findings) > 0 {
		fmt.Println(findings)
		os.Exit(1)
	}
}

func lint(paths []string) (findings diag.List, err error) {
	advice := map[string]string{
		"DivisionByZero": "the divisor is always zero",
		"AllocaInLoop":   "the stack grows on each iteration",
	}
	engine, err := rewrite.Compile(rewrite.FS(rules, "rules.pdll"))
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		module, err := parser.Parse(path, text, parser.Dialects(engine.Dialects()))
		if err != nil {
			return nil, err
		}
		matches, warnings, err := engine.Find(context.Background(), module)
		if err != nil {
			return nil, err
		}
		findings = append(findings, warnings...)
		for _, match := range matches {
			findings = append(findings, diag.Warningf(match.Op.Span(), "%s [%s]", advice[match.Pattern.Name], match.Pattern.Name))
		}
	}
	return findings, nil
}
