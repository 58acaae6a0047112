package pdl_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/patterns"
	"github.com/mlirrewrite/mlir-rewrite/pdl"
)

var update = flag.Bool("update", false, "rewrite the expected PDL in testdata")

func parse(name, text string, options ...pdl.Option) (*pdl.File, error) {
	return pdl.Parse(name, []byte(text), append(options, pdl.IncludeFS(patterns.FS))...)
}

func emit(t testing.TB, file *pdl.File) string {
	var text strings.Builder
	require.NoError(t, file.WritePDL(&text))
	return text.String()
}

func messagesOf(t testing.TB, file *pdl.File, err error) diag.List {
	if err == nil {
		return file.Warnings()
	}
	list, ok := errors.AsType[diag.List](err)
	require.True(t, ok, "not a diag.List: %v", err)
	return list
}

func archive(t testing.TB, name string) *txtar.Archive {
	a, err := txtar.ParseFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return a
}

// Each X.pdll is followed by the PDL that it lowers to, which must read back as itself.
func TestLowering(t *testing.T) {
	a := archive(t, "lowering.txtar")
	literal := regexp.MustCompile(`pdl.attribute = -?\d.*`) // reading respells numbers
	for i := 0; i < len(a.Files); i += 2 {
		source, want := a.Files[i], &a.Files[i+1]
		t.Run(source.Name, func(t *testing.T) {
			file, err := parse(source.Name, string(source.Data))
			require.NoError(t, err)
			if *update {
				want.Data = []byte(emit(t, file))
			}
			require.Equal(t, string(want.Data), emit(t, file))

			again, err := parse(want.Name, string(want.Data))
			require.NoError(t, err)
			require.Equal(t, literal.ReplaceAllString(string(want.Data), ""), literal.ReplaceAllString(emit(t, again), ""))

			windows, err := parse(source.Name, "\uFEFF"+strings.TrimSuffix(strings.ReplaceAll(string(source.Data), "\n", "\r\n"), "\r\n"))
			require.NoError(t, err)
			require.Equal(t, string(want.Data), emit(t, windows))
		})
	}
	if *update {
		require.NoError(t, os.WriteFile(filepath.Join("testdata", "lowering.txtar"), txtar.Format(a), 0o644))
	}
}

// A line that ends in "// error: TEXT" or "// warning: TEXT" must get that message, and no line may get another.
func TestMessages(t *testing.T) {
	expectation := regexp.MustCompile(`// ((?:error|warning): )(.*)`)
	for _, name := range []string{"errors.txtar", "warnings.txtar"} {
		for _, f := range archive(t, name).Files {
			t.Run(f.Name, func(t *testing.T) {
				file, err := parse(f.Name, string(f.Data))
				got := map[int]string{}
				for _, m := range messagesOf(t, file, err) {
					line := m.Span.Position().Line
					require.Empty(t, got[line], "a second message: %v", m)
					got[line], _, _ = strings.Cut(m.Error(), "\n")
				}
				for i, line := range strings.Split(string(f.Data), "\n") {
					if want := expectation.FindStringSubmatch(line); want != nil {
						require.Contains(t, got[i+1], want[1], line)
						require.Contains(t, got[i+1], want[2], line)
						delete(got, i+1)
					}
				}
				require.Empty(t, got)
			})
		}
	}
}

func TestLimits(t *testing.T) {
	repeat := func(format string, n int) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i, i+1)
		}
		return text.String()
	}
	const deep = 100_000
	for name, c := range map[string]struct{ text, want string }{
		"operands":  {"Pattern => erase " + strings.Repeat("op<a.b>(", deep), "nested too deeply"},
		"sums":      {"Constraint F(a: Attr) => a" + strings.Repeat(" + a", deep) + ";", "nested too deeply"},
		"members":   {"Constraint F(a: Op) => a" + strings.Repeat(".0", deep) + ";", "nested too deeply"},
		"blocks":    {"Rewrite F(a: Op) {" + strings.Repeat("rewrite a with {", deep), "nested too deeply"},
		"functions": {strings.Repeat("Constraint F(a: ", deep), "nested too deeply"},
		"branches":  {"Constraint F(a: Attr) { if a == 0 {}" + strings.Repeat(" else if a == 1 {}", deep), "nested too deeply"},
		"choices":   {"Constraint F(a: Attr) => " + strings.Repeat("1 if a == 0 else ", deep), "nested too deeply"},
		"doubling calls": {
			"Constraint C0(v: Value) => v;\n" + repeat("Constraint C%[2]d(v: Value) => C%[1]d(C%[1]d(v));\n", 60) + "Pattern => erase op<a.b>(C60(_: Value));",
			"too large",
		},
		"doubling constraint lists": {
			"Constraint C0(v: Value) {}\n" + repeat("Constraint C%[2]d(v: C%[1]d) -> C%[1]d => v;\n", 60) + "Pattern => erase op<a.b>(_: C60);",
			"too large",
		},
		"alternatives": {"Pattern => erase op<a.b>(" + strings.Repeat("either(_: Value, _: Value), ", 9) + "_: Value);", "more than 256 combinations"},
	} {
		_, err := parse("p.pdll", c.text)
		require.ErrorContains(t, err, c.want, name)
	}
}

func TestWritePDLRefusesWhatPDLLacks(t *testing.T) {
	many := "Constraint F(v: Value) { v == op<a.x | a.y>.0; }\nPattern { let r = op<a.b>(x: Value);" + strings.Repeat(" F(x);", 9) + " erase r; }"
	for text, want := range map[string]string{
		"Pattern { let r = op<a.b>(xs: ValueRange); for x in xs {} erase r; }": "1:44: error: PDL has no loops",
		"Pattern { let r = op<a.b> {k = k: Attr}; if k == 1 {} erase r; }":     "1:42: error: PDL has no branches",
		"Pattern => rewrite op<a.b> with { let n = 1; n = 2; };":               "1:46: error: PDL has no assignments",
		"Pattern => op<a.b>;": "1:1: error: PDL has no queries",
		"Then cse;":           "1:1: error: PDL has no stages",
		many:                  "1:31: error: PDL has no alternatives",
	} {
		file, err := parse("p.pdll", text)
		require.NoError(t, err)
		var out strings.Builder
		require.ErrorContains(t, file.WritePDL(&out), want)
		require.Empty(t, out.String())
	}
}

// A large file is parsed ahead of the checker.
func TestLargeFileKeepsItsOrder(t *testing.T) {
	var text strings.Builder
	var want []string
	for i := range 1001 {
		fmt.Fprintf(&text, "Pattern P%d => erase op<toy.number%[1]d>;\n", i)
		want = append(want, fmt.Sprintf("@P%d", i))
	}
	file, err := parse("p.pdll", text.String())
	require.NoError(t, err)
	require.Equal(t, want, regexp.MustCompile(`@\w+`).FindAllString(emit(t, file), -1))

	_, err = parse("p.pdll", strings.ReplaceAll(text.String(), "erase", "arase"))
	require.Len(t, messagesOf(t, nil, err), 50)
}

func TestIncludes(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"src/near.pdll":   "Pattern Near => erase op<a.near>;",
		"near.pdll":       "Pattern InWorkingDirectory => erase op<a.near>;",
		"lib/far.pdll":    "#once\n#include \"far.pdll\"\nPattern Far => erase op<a.far>;",
		"lib/faulty.pdll": "\nPattern => erase x;",
		"lib/loop.pdll":   `#include "loop.pdll"`,
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	}
	library := fstest.MapFS{
		"sets/set.pdll":  {Data: []byte(`#include "part.pdll"`)},
		"sets/part.pdll": {Data: []byte("Pattern Part => erase op<a.part>;")},
	}
	options := []pdl.Option{pdl.IncludeDirs("lib"), pdl.IncludeFS(library)}

	file, err := parse("src/main.pdll", `#include "near.pdll" #include "far.pdll" #include "far.pdll" #include "sets/set.pdll"`, options...)
	require.NoError(t, err)
	require.Equal(t, []string{"@Near", "@Far", "@Part"}, regexp.MustCompile(`@\w+`).FindAllString(emit(t, file), -1))
	require.Equal(t, []string{filepath.Join("src", "near.pdll"), filepath.Join("lib", "far.pdll")}, file.Includes())

	file, err = parse("sets/other.pdll", `#include "part.pdll"`, pdl.From(library))
	require.NoError(t, err)
	require.Contains(t, emit(t, file), "@Part")

	_, err = parse("main.pdll", "\n\n#include \"faulty.pdll\"", options...)
	require.ErrorContains(t, err, "faulty.pdll:2:18: error: unknown name 'x'")
	require.ErrorContains(t, err, "main.pdll:3:10: note: included from here")

	_, err = parse("main.pdll", `#include "loop.pdll"`, options...)
	require.ErrorContains(t, err, "includes itself")

	_, err = parse("main.pdll", `#include "near.pdll" #include "near.pdll"`)
	require.ErrorContains(t, err, "'InWorkingDirectory' is already declared")
}

func ExampleParse() {
	file, err := pdl.Parse("copy.pdll", []byte(`Pattern DropCopy => replace op<toy.copy>(x: Value) with x;`))
	if err == nil {
		err = file.WritePDL(os.Stdout)
	}
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// module {
	//   pdl.pattern @DropCopy : benefit(0) {
	//     %x = pdl.operand
	//     %0 = pdl.types
	//     %1 = pdl.operation "toy.copy"(%x : !pdl.value) -> (%0 : !pdl.range<type>)
	//     pdl.rewrite %1 {
	//       pdl.replace %1 with (%x : !pdl.value)
	//     }
	//   }
	// }
}

func TestOwnStandardLibrary(t *testing.T) {
	for name, library := range map[string]string{
		"a prototype on each line": "#once\n// Holds.\nConstraint isGood(v: Value);\nConstraint isGood(op: Op);\n",
		"two on a line":            "Constraint isBad(op: Op); Constraint isGood(op: Op);",
		"one on two lines":         "Constraint isGood(\nop: Op);",
		"a body":                   "Constraint isGood(op: Op);\nConstraint isBetter(op: Op) { isGood(op); }",
	} {
		t.Run(name, func(t *testing.T) {
			files := fstest.MapFS{"std.pdll": {Data: []byte(library)}}
			file, err := parse("p.pdll", `#include "std.pdll" Pattern { let x = op<a.b>; isGood(x); erase x; }`, pdl.IncludeFS(files))
			require.NoError(t, err)
			require.Contains(t, emit(t, file), `"isGood"(%x : !pdl.operation)`)
		})
	}
}
