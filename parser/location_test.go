package parser_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
	"github.com/mlirrewrite/mlir-rewrite/rewrite"
)

const splitAdd = `Pattern => replace op<demo.add>(a: Value) -> (t: Type) with op<demo.outer>(op<demo.inner>(a) -> (t)) -> (t);`

// located returns ops and the aliases of their locations. It is now and then at fault.
func located(rng *rand.Rand) string {
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	var names []string
	for i := range 12 {
		names = append(names, fmt.Sprint(pick("#loc", "#loc", "#loc0", "#at", "#far9999999"), i))
	}
	var loc func(defined []string) string
	loc = func(defined []string) string {
		switch rng.IntN(9) {
		case 0:
			return pick("unknown", `"f.c":1`, `"f.c":1:2`, `"f.c":1:2 to 3:4`, `"f.c":1:2 to :4`, `"a\0Ab"`)
		case 1:
			return `"name"(` + loc(defined) + ")"
		case 2:
			return "callsite(" + loc(defined) + " at " + loc(defined) + ")"
		case 3:
			return "fused" + pick("", "<#scope>", `<"why">`, "<"+pick(defined...)+">") + "[" + loc(defined) + ", " + loc(defined) + "]"
		case 4:
			if rng.IntN(20) == 0 {
				return pick("#scope", "#missing", "fused[]", "#demo.place<1>", `"f.c":4294967296:1`, "callsite(unknown)", `"\q"`, "#", "nowhere")
			}
		}
		return pick(defined...)
	}

	var text strings.Builder
	text.WriteString("#scope = [1]\n#first = loc(unknown)\n%x = \"demo.make\"() : () -> i1\n")
	for range 4 {
		text.WriteString(pick(`"demo.add"(%x) : (i1) -> i1`, `"demo.add"(%x) : (i1) -> i1`, "demo.opaque") + " loc(" + pick(names...) + ")\n")
	}
	defined := []string{"#first"}
	for _, name := range names {
		fmt.Fprintf(&text, "%s = loc(%s)\n", name, loc(defined))
		defined = append(defined, name)
		if rng.IntN(30) == 0 {
			text.WriteString(pick(`"demo.late"() : () -> ()`, "#list"+name[1:]+" = ["+name+"]", pick(names...)+" = loc(unknown)") + "\n")
		}
	}
	return text.String()
}

func TestLeavingLocationsUnreadChangesNothing(t *testing.T) {
	engine, err := rewrite.Compile(rewrite.Text("split.pdll", splitAdd))
	require.NoError(t, err)
	outcome := func(text string, options ...parser.Option) string {
		m, err := parser.Parse("in.mlir", []byte(text), options...)
		if err != nil {
			return err.Error()
		}
		_, err = engine.Apply(t.Context(), m)
		require.NoError(t, err)
		return casetest.Print(t, m) + casetest.Print(t, m, printer.Reformat()) + casetest.Print(t, m, printer.DebugInfo()) + casetest.Print(t, m)
	}
	const seeds = 400
	refused := 0
	for seed := range uint64(seeds) {
		text := located(rand.New(rand.NewPCG(seed, 18)))
		plain := outcome(text, parser.NoShortcuts())
		require.Equal(t, plain, outcome(text), text)
		if strings.Contains(plain, "error:") {
			refused++
		}
	}
	require.InDelta(t, seeds/4, refused, seeds/5)
}

func TestNewOpsNameTheLocationOfTheRoot(t *testing.T) {
	const aliases = `#a = loc("f.c":1:2)
#b = loc("sum"(#a))
`
	m := casetest.Parse(t, `%x = "demo.add"(%y) : (i1) -> i1 loc(#a)
%y = "demo.add"(%x) : (i1) -> i1 loc(#b)
`+aliases)
	engine, err := rewrite.Compile(rewrite.Text("split.pdll", splitAdd))
	require.NoError(t, err)
	_, err = engine.Apply(t.Context(), m)
	require.NoError(t, err)
	require.Equal(t, `%0 = "demo.inner"(%y) : (i1) -> i1 loc(#a)
%x = "demo.outer"(%0) : (i1) -> i1 loc(#a)
%1 = "demo.inner"(%x) : (i1) -> i1 loc(#b)
%y = "demo.outer"(%1) : (i1) -> i1 loc(#b)
`+aliases, casetest.Print(t, m))
	var locations []string
	for op := range m.Walk() {
		locations = append(locations, op.Location().String())
	}
	require.Equal(t, []string{`loc("f.c":1:2)`, `loc("f.c":1:2)`, `loc("sum"("f.c":1:2))`, `loc("sum"("f.c":1:2))`}, locations)
}

func TestAnEditedOpKeepsTheAliasOfItsLocation(t *testing.T) {
	edits := map[string]func(*store.Editor, store.Op){
		"none":      func(*store.Editor, store.Op) {},
		"attribute": func(e *store.Editor, op store.Op) { e.SetAttr(op, "b", op.Context().Unit) },
		"move":      func(e *store.Editor, op store.Op) { e.Move(op, store.After(op.Next())) },
	}
	for _, loc := range []string{"loc(#a)", "loc (#a)", "loc( #a )", "loc(#a // (\n)"} {
		for name, edit := range edits {
			m := (*store.ModuleHandle)(casetest.Parse(t, `"demo.first"() {a} : () -> () `+loc+`
"demo.second"() : () -> ()
#a = loc("f.c":1:2)`)).Module()
			op, editor := m.Top.Region(0).Entry().First(), m.Edit(m.Top)
			edit(editor, op)
			editor.Close()
			require.Equal(t, loc, m.Place(op.LocSpan()).Text(), name)
			require.Equal(t, "#a", op.LocAlias(), name)
			require.Equal(t, `loc("f.c":1:2)`, op.Loc().String(), name)
			require.Same(t, m.Unit, op.Attr("a"), name)
		}
	}
}
