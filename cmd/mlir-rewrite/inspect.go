package main

import (
	"bufio"
	"context"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/dot"
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
	"github.com/mlirrewrite/mlir-rewrite/ir"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

func (j *job) writeMatches(m *ir.Module, out io.Writer) (diag.List, error) {
	matches, warnings, err := j.engine.Find(context.Background(), m)
	if err != nil {
		return warnings, err
	}
	j.count(matches)
	if j.dot {
		return warnings, writeGraph(out, m, mapped.Seq(slices.Values(matches), func(match rewrite.Match) ir.Op { return match.Op }))
	}
	buffered := bufio.NewWriter(out)
	for _, match := range matches {
		if err := j.outStyle.To(buffered).Match(match); err != nil {
			return warnings, err
		}
	}
	return warnings, buffered.Flush()
}

// count adds the matches to the statistics.
func (j *job) count(matches []rewrite.Match) {
	if !j.stats {
		return
	}
	found := map[rewrite.Pattern]int{}
	for _, match := range matches {
		found[match.Pattern]++
	}
	patterns := j.engine.Patterns()
	if j.counts == nil {
		j.counts = make([]int, len(patterns))
	}
	for i, p := range patterns {
		j.counts[i] += found[p]
	}
}

func writeGraph(out io.Writer, m *ir.Module, highlighted iter.Seq[ir.Op]) error {
	marked := map[store.Op]bool{}
	for op := range highlighted {
		marked[store.Op(op)] = true
	}
	return dot.Write(out, inside(m), marked)
}

func (j *job) writeExplanations(m *ir.Module, out io.Writer) error {
	ops := opsOnLine(inside(m), j.explain)
	if len(ops) == 0 {
		return diag.List{diag.Errorf(lineStart(inside(m).Text.Source, j.explain), "there is no op on line %d to explain", j.explain)}
	}
	buffered := bufio.NewWriter(out)
	for _, op := range ops {
		explanations, err := j.engine.Explain(ir.Op(op))
		if err != nil {
			return err
		}
		j.outStyle.To(buffered).Explanations(op, explanations)
	}
	return buffered.Flush()
}

// opsOnLine returns the ops that start on the line or, if none does, the innermost op that runs across it.
func opsOnLine(m *store.Module, line int) (ops []store.Op) {
	var around []store.Op
	for op := range m.Top.Walk() {
		if op.Has(store.Implicit) {
			continue
		}
		first := op.Place().Position().Line
		last := m.Place(store.Span{Start: op.Span().End, End: op.Span().End}).Position().Line
		if first == line {
			ops = append(ops, op)
		} else if first < line && line <= last {
			around = append(around[:0], op)
		}
	}
	if len(ops) == 0 {
		return around
	}
	return ops
}

// lineStart returns the start of a line, or the end of a source that is shorter.
func lineStart(source *diag.Source, line int) diag.Span {
	offset := 0
	for text := range strings.Lines(source.Text()) {
		line--
		if line == 0 {
			break
		}
		offset += len(text)
	}
	return source.Span(offset, offset)
}
