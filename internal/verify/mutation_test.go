package verify_test

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/crash"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

var (
	mutants = flag.Int("mutants", 15, "how many mutants to make of each sample")
	samples = flag.String("samples", "../../dialect/internal/dialects/*/testdata/*.txtar", "the files to mutate: archives with a custom.mlir, or plain MLIR")
)

func inside(m *ir.Module) *store.Module { return (*store.ModuleHandle)(m).Module() }

// TestMutants checks that whatever the verifier accepts can be printed in every form and read back.
func TestMutants(t *testing.T) {
	paths, err := filepath.Glob(*samples)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	accepted, reported := 0, map[string]bool{}
	for _, path := range paths {
		text := readSample(t, path)
		for seed := 0; len(text) > 0 && seed < *mutants; seed++ {
			module, err := parser.Parse(path, text)
			if err != nil {
				t.Error(err)
				break
			}
			m := newMutator(module, uint64(len(text)), seed)
			if m == nil {
				break
			}
			name, change := m.old.Name().Text, m.mutate()
			if fault := crash.Catch(func() {
				// The driver asks these of ops that have not been verified yet.
				new(edit.Effects).Own(m.mutant)
				m.mutant.Constant()
				if sound := verify.Module(t.Context(), inside(module), 1) == nil; sound != (verify.Edits(t.Context(), inside(module), 1) == nil) {
					err = errors.New("verifying only the edits gives another answer")
				} else if sound {
					accepted, err = accepted+1, m.checkForms()
				}
			}); fault != nil {
				err = fault
			}
			if part, _, _ := strings.Cut(change, " "); err != nil && !reported[name+part] {
				reported[name+part] = true
				t.Errorf("'%s' with %s (%s, mutant %d): %v", name, change, path, seed, err)
			}
		}
	}
	t.Logf("the verifier accepted %d mutants", accepted)
	require.NotZero(t, accepted)
}

func readSample(t *testing.T, path string) []byte {
	archive, err := txtar.ParseFile(path)
	require.NoError(t, err)
	for _, file := range archive.Files {
		if file.Name == "custom.mlir" {
			return file.Data
		}
	}
	if filepath.Ext(path) == ".txtar" {
		return nil
	}
	return archive.Comment
}

// newMutator gives each name of an op the same chance. It returns nil if there is nothing to mutate.
func newMutator(module *ir.Module, sample uint64, seed int) *mutator {
	top := inside(module).Top
	m := &mutator{Rand: rand.New(rand.NewPCG(sample, uint64(seed))), Editor: top.Module().Edit(store.Op{}), module: module}
	var names []*store.OpName
	byName := map[*store.OpName][]store.Op{}
	for op := range top.Walk() {
		if op != top && op.Def() != nil {
			if byName[op.Name()] == nil {
				names = append(names, op.Name())
			}
			m.ops, byName[op.Name()] = append(m.ops, op), append(byName[op.Name()], op)
		}
	}
	if len(names) == 0 || len(top.Module().OpaqueOps) > 0 {
		return nil
	}
	m.old = pick(m, byName[pick(m, names...)]...)
	return m
}

func printed(m *ir.Module, options ...printer.Option) string {
	var text strings.Builder
	if err := printer.Print(&text, m, options...); err != nil {
		panic(err)
	}
	return text.String()
}

func (m *mutator) checkForms() error {
	generic, custom, preserved := printed(m.module, printer.Generic()), printed(m.module, printer.Reformat()), printed(m.module)
	var want string
	for _, form := range []struct{ name, text string }{{"generic", generic}, {"custom", custom}, {"preserved", preserved}} {
		module, err := parser.Parse(form.name, []byte(form.text))
		if err != nil {
			return err
		}
		m.dropImplied(inside(module))
		got := printed(module, printer.Generic())
		want = cmp.Or(want, got)
		if got != want {
			return fmt.Errorf("the %s form reads back as other IR:\n%s", form.name, udiff.Unified("generic", form.name, want, got))
		}
	}
	return nil
}

// dropImplied removes the attributes that say what goes without saying, since upstream's syntax shows no difference:
// a default value, a list of empty dictionaries for arguments or results, and what the parser puts in for one that was dropped.
func (m *mutator) dropImplied(read *store.Module) {
	editor := read.Edit(store.Op{})
	for op := range read.Top.Walk() {
		if op.Def() == nil {
			continue
		}
		for _, def := range op.Def().Attrs {
			if def.Optional && def.Default != nil && op.Attr(def.Name) == constraint.BuildAttr(read.Context, def.Default) {
				editor.SetAttr(op, def.Name, nil)
			}
		}
		for _, name := range []string{"arg_attrs", "res_attrs"} {
			if a := op.Attr(name); a != nil && !slices.ContainsFunc(a.Elems, func(dict *store.Attr) bool { return dict != read.EmptyDict }) {
				editor.SetAttr(op, name, nil)
			}
		}
		if alignment := op.Attr("alignment"); op.Is("llvm.alloca") && alignment != nil && alignment.Int == 0 {
			editor.SetAttr(op, "alignment", nil)
		}
		if m.dropped != "" && op.Is(m.state.Name.Text) {
			editor.SetAttr(op, m.dropped, nil)
		}
	}
}
