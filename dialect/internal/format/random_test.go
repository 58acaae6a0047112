package format_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/dialect"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

// randomFormat spells each member of toy.all once, in any order and inside groups and clauses of any sense or none.
func randomFormat(random *rand.Rand) string {
	members := []string{"$one", "$maybe", "$many", "$count", "$flag", "$mode", "$body", "attr-dict", "type($maybe)", "type($result)"}
	random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	var format []string
	for len(members) > 0 {
		// Each member stands between keywords of its own, so that no format is ambiguous.
		shape := []string{"`A` 1 `Z`", "`A` 1 `Z`", "(`A` 1^ `Z`)?", "(`A`):(`B` 1^ `Z`)?", "oilist(`A` 1 `Z`)", "(`A` 1^ `B` 2 `Z`)?", "(`A` 1^ `Z`):(`B` 2 `Y`)?"}[random.IntN(7)]
		taken := 1 + strings.Count(shape, "2")
		if taken > len(members) {
			continue
		}
		suffix := string(rune('a'+len(members))) + "`"
		format = append(format, strings.NewReplacer("1", members[0], "2", members[taken-1],
			"A`", "a"+suffix, "B`", "b"+suffix, "Y`", "y"+suffix, "Z`", "z"+suffix).Replace(shape))
		members = members[taken:]
	}
	return strings.Join(format, " ")
}

func TestRandomFormatsLoseNothing(t *testing.T) {
	ops := []string{
		`%0 = "toy.all"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0>}> ({ }) : (i32) -> i1`,
		`%0 = "toy.all"(%arg0, %arg1) <{flag, operandSegmentSizes = array<i32: 1, 1, 0>}> ({ }) {note} : (i32, f32) -> i1`,
		`%0 = "toy.all"(%arg0, %arg2) <{count = 2 : i64, operandSegmentSizes = array<i32: 1, 0, 1>}> ({ ^bb0: }) : (i32, index) -> i1`,
		`%0 = "toy.all"(%arg0, %arg1, %arg2, %arg2) <{count = 2 : i64, flag, mode = 1 : i32, operandSegmentSizes = array<i32: 1, 1, 2>}> ({ ^bb0: }) {note} : (i32, f32, index, index) -> i1`,
	}
	base, random, inCustomSyntax := casetest.Dialects(loadToy(t)), rand.New(rand.NewPCG(1, 2)), 0
	for range 150 {
		def := *base.Defs().Op("toy.all")
		def.Formats = []string{randomFormat(random)}
		set, err := base.With(&ods.Definitions{Ops: []*ods.Op{&def}})
		require.NoError(t, err, def.Formats)
		for _, op := range ops {
			custom, err := reprint((*dialect.Set)(syntax.HandleOf(set)), op, printer.Reformat())
			require.NoError(t, err, def.Formats)
			generic, err := reprint((*dialect.Set)(syntax.HandleOf(set)), custom, printer.Generic())
			require.NoError(t, err, def.Formats)
			require.Equal(t, op, generic, "%s\n%s", def.Formats, custom)
			if !slices.Contains(ops, custom) {
				inCustomSyntax++
			}
		}
	}
	require.Greater(t, inCustomSyntax, 50)
}
