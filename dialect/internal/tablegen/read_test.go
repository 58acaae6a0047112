package tablegen

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

func readText(text string) (*Records, error) {
	return read(diag.NewSource("in.td", []byte(text)), Options{}, nil)
}

func languageFiles(tb testing.TB) []txtar.File {
	tb.Helper()
	archive, err := txtar.ParseFile("testdata/language.txtar")
	require.NoError(tb, err)
	return archive.Files
}

func writeFile(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func ExampleRecords_DerivedFrom() {
	records, err := read(diag.NewSource("toy.td", []byte(`
		def ins;
		def I8;
		class Op<string name> { string opName = "toy." # name; list<string> tags = [name]; dag arguments = (ins); }
		def AddOp : Op<"add"> { let arguments = (ins I8:$lhs); }`)), Options{}, nil)
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, op := range records.DerivedFrom("Op") {
		arg := op.Field("arguments").Args()[0]
		fmt.Println(op.Text("opName"), op.Texts("tags"), arg.Name, arg.Value.Record().Name, op.FieldSpan("arguments").Text())
		fmt.Println(op.Record("missing").Has("anything"))
	}
	// Output:
	// toy.add [add] lhs I8 (ins I8:$lhs)
	// false
}

func TestLanguage(t *testing.T) {
	for _, file := range languageFiles(t) {
		t.Run(file.Name, func(t *testing.T) {
			records, err := readText(string(file.Data))
			require.NoError(t, err)
			_, err = readText("\uFEFF" + strings.ReplaceAll(strings.TrimSpace(string(file.Data)), "\n", "\r\n"))
			require.NoError(t, err)
			t.Run("upstream", func(t *testing.T) {
				want, err := upstreamRecords(t, writeFile(t, t.TempDir(), file.Name, string(file.Data)), nil)
				require.NoError(t, err)
				requireSameRecords(t, want, records)
			})
		})
	}
}

func TestCodeBlocksIgnoreLineEndings(t *testing.T) {
	records, err := readText("def a { code c = [{x\r\ny}]; dump c; }")
	require.NoError(t, err)
	require.Equal(t, "x\ny", records.Dumps[0].Message)
}

func TestIncludes(t *testing.T) {
	dir, library := t.TempDir(), t.TempDir()
	guarded := writeFile(t, library, "guarded.td", "#ifndef G\n#define G\ninclude \"guarded.td\"\ndef g;\n#endif")
	beside := writeFile(t, dir, "beside.td", `include "guarded.td" def b;`)
	root := writeFile(t, dir, "root.td", `include "guarded.td" include "beside.td" include "own/e.td"`)
	records, err := Read(root, Options{IncludeDirs: []string{library}, Embedded: fstest.MapFS{"own/e.td": {Data: []byte("def e;")}}})
	require.NoError(t, err)
	require.Equal(t, []string{root, guarded, beside}, records.Files)
	require.Equal(t, []*Record{records.Def("g"), records.Def("b"), records.Def("e")}, records.Defs)

	_, err = Read(writeFile(t, dir, "cycle.td", `include "cycle.td"`), Options{})
	require.ErrorContains(t, err, "cycle.td:1:9: error: includes are nested more than 100 deep")
}

// Each text has a ^ before its fault.
var faults = []struct{ text, want string }{
	{`include ^"mlir/IR/OpBase.td"`, "MLIR development package"},
	{`def a : ^B;`, "there is no class named 'B'"},
	{`def a { int x = ^y; }`, "'y' is not defined"},
	{`def a { int x = ^"s"; }`, `'x' is of type int, but is given the string "s"`},
	{`class A; def b; def a { list<A> x = ^[b]; }`, "a list that holds the def 'b'"},
	{`def a { let ^x = 1; }`, "there is no field 'x'"},
	{`def a { int x = 1 ^}`, "expected ';' after the field, but found '}'"},
	{`def a { int x = 1;^`, "the brace is opened here"},
	{`def a; def ^a;`, "'a' is already defined"},
	{`class A<int n>; def a : ^A;`, "needs a value for its template parameter 'n'"},
	{`class A; def a : A<^1>;`, "too many template arguments"},
	{`class A : ^A;`, "cannot inherit from itself"},
	{`class A<int n> { assert ^!gt(n, 0), "n is " # n; } def a : A<0>;`, "assertion failed: n is 0"},
	{`def a { int x = ^!add(x, 1); }`, "depends on itself"},
	{`def a { string s; string t = ^s # "x"; }`, "the field 't' cannot be computed"},
	{`defvar x = ^[1][1];`, "index 1 is out of range"},
	{`defvar x = ^!div(1, 0);`, "cannot divide"},
	{`defvar x = !subst(^"", "a", "b");`, "empty string"},
	{`defvar x = !size(^1);`, "takes a string or a list or a dag here"},
	{`defvar x = ^"open`, "no closing quote"},
	{`^/* open`, "no closing '*/'"},
	{"^#ifdef A\n", "no '#endif'"},
	{`defvar x = ^!range(0x7fffffffffffffff);`, "too much data"},
	{`defvar x = ^!listsplat(0, 1000000000000);`, "too much data"},
	{`foreach i = ^0...99999999999 in def;`, "too much data"},
	{`defvar x = !foldl("ab", !range(64), s, i, ^s # s);`, "too much data"},
	{`class A<int n> { int v = A<^!add(n, 1)>.v; } def a : A<0>;`, "recursion that does not end"},
	{"defvar x = " + strings.Repeat("[", maxNesting-1) + "^[", "nested more than 500 levels"},
}

func TestFaults(t *testing.T) {
	for _, c := range faults {
		_, err := readText(strings.Replace(c.text, "^", "", 1))
		require.ErrorContains(t, err, c.want, c.text)
		fault, ok := errors.AsType[*diag.Error](err)
		require.True(t, ok)
		require.Equal(t, strings.Index(c.text, "^"), fault.Span.Start, c.text)
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range languageFiles(f) {
		f.Add(string(file.Data))
	}
	for _, c := range faults {
		if c.want != "too much data" {
			f.Add(strings.Replace(c.text, "^", "", 1))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "include") {
			t.Skip("would read from the disk")
		}
		if _, err := readText(text); err != nil {
			require.Regexp(t, `^in\.td:\d+:\d+: error: `, err.Error())
		}
	})
}

// BenchmarkRead reads the file in TABLEGEN_FILE with the include directories in TABLEGEN_DIRS, or else upstream's NVVM ops.
func BenchmarkRead(b *testing.B) {
	include := llvmDir(b, "--includedir")
	path := os.Getenv("TABLEGEN_FILE")
	if path == "" {
		path = filepath.Join(include, "mlir/Dialect/LLVMIR/NVVMOps.td")
	}
	options := Options{IncludeDirs: append(filepath.SplitList(os.Getenv("TABLEGEN_DIRS")), include)}
	b.ReportAllocs()
	for b.Loop() {
		_, err := Read(path, options)
		require.NoError(b, err)
	}
}
