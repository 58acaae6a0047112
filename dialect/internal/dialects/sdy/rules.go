package sdy

import (
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// This file holds the syntax of sharding rules. Their factors are numbered, and written i, j, ..., z, z_1, z_2 and so on.

const lastLetter = 'z' - 'i'

func factorName(factor int64) string {
	if factor > lastLetter {
		return "z_" + strconv.FormatInt(factor-lastLetter, 10)
	}
	return string(rune('i' + factor))
}

// readFactors reads one word, such as "ikz_1", if there is one.
func readFactors(r *syntax.Reader) (factors []int64) {
	at, word := r.Pos(), r.OptionalKeyword()
	for rest := word; rest != ""; {
		factor, length := int64(rest[0])-'i', 1
		if tail, isNumbered := strings.CutPrefix(rest, "z_"); isNumbered {
			length = len(rest) - len(strings.TrimLeft(tail, "0123456789"))
			number, _ := plainNumber(rest[len("z_"):length])
			factor += number
		}
		if factor < 0 || factorName(factor) != rest[:length] {
			r.FailAtf(at, "expected factors from i to z, or z_1 and up, but found '%s'", word)
		}
		factors = append(factors, factor)
		rest = rest[length:]
	}
	return factors
}

func readFactor(r *syntax.Reader) int64 {
	at, factors := r.Pos(), readFactors(r)
	if len(factors) != 1 {
		r.FailAtf(at, "expected one factor, but found %d", len(factors))
	}
	return factors[0]
}

func parseFactors(r *syntax.Reader, _ *store.Type) *store.Attr {
	return r.Ctx.DialectAttr(factorsName, common.IntList(r.Ctx.I64, readFactors(r)...))
}

func printFactors(w *syntax.Writer, a *store.Attr) {
	for _, factor := range a.Elems[0].Elems {
		w.Text(factorName(factor.Int))
	}
}

// roles returns the keywords of a rule's lists of special factors, in the order of its text and of its parameters.
func roles() []string {
	return []string{"reduction", "need_replication", "permutation", "blocked_propagation"}
}

// parseRule reads "<([i, k], [k, j])->([i, j]) {i=2, j=3, k=4} reduction={k}, custom>". All after the mappings is optional.
func parseRule(r *syntax.Reader, _ *store.Type) *store.Attr {
	const mapping = prefix + "tensor_mapping"
	r.Expect("<")
	operands := readList(r, "()", mapping)
	r.Expect("->")
	results := readList(r, "()", mapping)
	var sizes []int64
	r.OptionalDelimited("{}", func() {
		r.Expect(factorName(int64(len(sizes))), "=")
		sizes = append(sizes, r.Int())
	})
	params := []*store.Attr{common.IntList(r.Ctx.I64, sizes...), operands, results}
	for _, role := range roles() {
		var factors []int64
		if r.Accept(role) {
			r.Expect("=")
			r.Delimited("{}", func() { factors = append(factors, readFactor(r)) })
		}
		params = append(params, common.IntList(r.Ctx.I64, factors...))
	}
	isCustom := r.Accept(",")
	if isCustom {
		r.Expect("custom")
	}
	r.Expect(">")
	return r.Ctx.DialectAttr(ruleName, append(params, r.Ctx.Bool(isCustom))...)
}

func printRule(w *syntax.Writer, rule *store.Attr) {
	w.Byte('<')
	writeList(w, "()", rule.Param("operand_mappings"))
	w.Text("->")
	writeList(w, "()", rule.Param("result_mappings"))
	if sizes := rule.Param("factor_sizes"); sizes.Len() > 0 {
		w.Text(" {")
		w.List(sizes.Len(), func(i int) {
			w.Text(factorName(int64(i)), "=")
			w.Int(sizes.IntAt(i))
		})
		w.Byte('}')
	}
	for _, role := range roles() {
		if factors := rule.Param(role + "_factors"); factors.Len() > 0 {
			w.Text(" ", role, "={")
			w.List(factors.Len(), func(i int) { w.Text(factorName(factors.IntAt(i))) })
			w.Byte('}')
		}
	}
	if rule.Param("is_custom_rule") == w.Ctx.True {
		w.Text(", custom")
	}
	w.Byte('>')
}
