package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

// functions returns enough text for one worker, with the body in each function.
func functions(prefix, body string) string {
	var text strings.Builder
	padding := "// " + strings.Repeat("-", 16<<10) + "\n"
	for i := range 9 {
		fmt.Fprintf(&text, "func.func @%s%d(%%x: i32) {\n  %%y = arith.addi %%x, %%x : i32\n%s\n%s  return\n}\n", prefix, i, body, padding)
	}
	return text.String()
}

func TestWorkersReadWhatOneDoes(t *testing.T) {
	a, b, c := functions("a", ""), functions("b", ""), functions("c", "")
	use := func(attr string) string { return `"t.use"() {k = ` + attr + `} : () -> ()` }
	const define, consume = "%g = \"t.make\"() : () -> i8\n", "\"t.use\"(%g) : (i8) -> ()\n"
	for name, test := range map[string]struct{ text, fault string }{
		"flat":                  {text: a + b + c},
		"in a module":           {text: "module {\n" + a + b + c + "}\n"},
		"CRLF":                  {text: strings.ReplaceAll(a+b+c, "\n", "\r\n")},
		"sibling modules":       {text: "module {\n" + a + "}\nmodule {\n" + a + "}\nmodule {\n" + a + "}\n"},
		"nested module":         {text: a + "module {\n" + a + b + "}\n" + c},
		"out of a module":       {text: "module {\n" + a + "}\n" + b + c},
		"two blocks":            {text: "\"t.outer\"() ({\n" + a + "\"t.br\"()[^next] : () -> ()\n^next:\n" + b + c + "\"t.end\"() : () -> ()\n}) : () -> ()"},
		"alias ahead":           {text: "#k = 4 : i8\n" + a + functions("b", use("#k")) + c},
		"alias between":         {text: a + "#k = 4 : i8\n" + functions("b", use("#k")) + functions("c", use("#k"))},
		"alias too late":        {text: a + b + functions("c", use("#k")) + "#k = 4 : i8\n", fault: "'#k' is not defined"},
		"location behind":       {text: a + b + functions("c", use("1")+" loc(#l)") + "#l = loc(\"f\":1:2)\n"},
		"location missing":      {text: a + b + functions("c", use("1")+" loc(#l)"), fault: "'#l' is never defined"},
		"value across":          {text: define + a + b + c + consume},
		"value from below":      {text: a + consume + b + c + define},
		"value twice":           {text: a + define + b + c + define, fault: "defined twice"},
		"value shadowed":        {text: a + "%y = \"t.make\"() : () -> i8\n" + b + c, fault: "defined twice"},
		"value into a function": {text: define + a + b + functions("c", consume), fault: "isolated from above"},
		"symbol twice":          {text: a + b + a, fault: "a second time"},
		"call across":           {text: functions("a", "call @c8(%y) : (i32) -> ()") + b + c},
		"distinct":              {text: functions("a", use("distinct[7]<1>")) + b + functions("c", use("[distinct[3]<1>, distinct[7]<1>]"))},
		"distinct clash":        {text: functions("a", use("distinct[7]<1>")) + b + functions("c", use("distinct[7]<2>")), fault: "already refers to 1"},
		"opaque":                {text: a + functions("b", "%z = wire.not %y : i32") + functions("c", "wire.show %g") + define},
		"inside an opaque op":   {text: a + "wire.box {\n" + b + c + "}\n"},
		"warnings":              {text: a + b + functions("c", `%k = "arith.constant"() <{value = 1 : i8}> {value = 2 : i8} : () -> i8`)},
		"two syntax errors":     {text: a + functions("b", "%z = arith.addi %x") + functions("c", "%z = ?"), fault: "expected"},
		"unclosed":              {text: "module {\n" + a + b + c, fault: "the region opens here"},
	} {
		t.Run(name, func(t *testing.T) {
			read := func(workers int) string {
				module, err := parser.Parse("input.mlir", []byte(test.text), parser.Workers(workers))
				if test.fault != "" {
					require.ErrorContains(t, err, test.fault)
					return err.Error()
				}
				require.NoError(t, err)
				require.True(t, casetest.Print(t, module) == test.text, "the source is not preserved")
				return module.Warnings().Error() + casetest.Print(t, module, printer.DebugInfo())
			}
			serial := read(1)
			for _, workers := range []int{2, 3} {
				require.Equal(t, serial, read(workers))
			}
		})
	}
}
