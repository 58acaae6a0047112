// Generate writes the embedded tables of package ods, from upstream's .td files and from ours under dialect/internal/dialects.
//
// It finds upstream's files with llvm-config-22, unless -I or MLIR_INCLUDE_DIR gives their folder.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/odsload"
)

func main() {
	root := flag.String("root", ".", "the `folder` of the project")
	upstream := flag.String("I", os.Getenv("MLIR_INCLUDE_DIR"), "the `folder` that holds mlir/IR/OpBase.td")
	flag.Parse()
	debug.SetGCPercent(200)
	if err := generate(*root, *upstream); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate(root, upstream string) error {
	if upstream == "" {
		out, err := exec.Command("llvm-config-22", "--includedir").Output()
		if err != nil {
			return fmt.Errorf("install MLIR 22's headers (libmlir-22-dev on Debian), or give their folder with -I: %w", err)
		}
		upstream = strings.TrimSpace(string(out))
	}
	own, err := filepath.Glob(filepath.Join(root, "dialect", "internal", "dialects", "*", "*.td"))
	if err != nil {
		return err
	}
	tables, err := odsload.Tables(upstream, own)
	if err != nil {
		return err
	}
	folder := filepath.Join(root, "internal", "ods", "tables")
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o777); err != nil {
		return err
	}
	for name, text := range tables {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}
