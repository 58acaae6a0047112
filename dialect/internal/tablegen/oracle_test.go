package tablegen

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// llvmDir returns a directory of LLVM 22, and skips the test if that is not installed.
func llvmDir(tb testing.TB, option string) string {
	tb.Helper()
	out, err := exec.Command("llvm-config-22", option).Output()
	if err != nil {
		tb.Skip("needs llvm-config-22")
	}
	return strings.TrimSpace(string(out))
}

// TestAgreesWithUpstream compares every .td file below the directories in TABLEGEN_ORACLE with llvm-tblgen.
// The value 1 stands for upstream's own files.
func TestAgreesWithUpstream(t *testing.T) {
	roots := filepath.SplitList(os.Getenv("TABLEGEN_ORACLE"))
	if len(roots) == 0 {
		t.Skip("slow; set TABLEGEN_ORACLE=1")
	}
	include := llvmDir(t, "--includedir")
	compared := 0
	for _, root := range roots {
		if root == "1" {
			root = filepath.Join(include, "mlir")
		}
		require.NoError(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if filepath.Ext(path) == ".td" {
				t.Run(filepath.Base(path), func(t *testing.T) {
					dirs := []string{include, root, filepath.Dir(path)}
					want, err := upstreamRecords(t, path, dirs)
					if err != nil {
						t.Skip("upstream cannot read it alone")
					}
					got, err := Read(path, Options{IncludeDirs: dirs})
					require.NoError(t, err)
					requireSameRecords(t, want, got)
					compared++
				})
			}
			return err
		}))
	}
	require.NotZero(t, compared)
	t.Logf("%d files agree", compared)
}

// A dump is the JSON of llvm-tblgen, whose records are decoded when they are compared.
type dump map[string]json.RawMessage

func upstreamRecords(t *testing.T, path string, dirs []string) (dump, error) {
	args := []string{"--dump-json", path}
	for _, dir := range dirs {
		args = append(args, "-I", dir)
	}
	out, err := exec.Command(filepath.Join(llvmDir(t, "--bindir"), "llvm-tblgen"), args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("%w: %s", err, exit.Stderr)
	}
	require.NoError(t, err)
	var records dump
	require.NoError(t, json.Unmarshal(out, &records))
	return records, nil
}

func requireSameRecords(t *testing.T, want dump, got *Records) {
	t.Helper()
	c := recordComparison{want: want, seen: map[recordPair]bool{}, numbered: regexp.MustCompile(`anonymous_\d+`)}
	var wantNames, gotNames []string
	for name := range want {
		if !strings.HasPrefix(name, "!") && !c.numbered.MatchString(name) {
			wantNames = append(wantNames, name)
		}
	}
	for _, r := range got.Defs {
		if !c.numbered.MatchString(r.Name) {
			gotNames = append(gotNames, r.Name)
		}
	}
	slices.Sort(wantNames)
	slices.Sort(gotNames)
	require.Equal(t, wantNames, gotNames)
	for _, name := range wantNames {
		require.NoError(t, c.record(name, got.Def(name)))
	}
}

type recordPair struct {
	want string
	got  *Record
}

// A recordComparison follows anonymous records by content, since their numbers depend on the order of evaluation.
type recordComparison struct {
	want     dump
	seen     map[recordPair]bool
	numbered *regexp.Regexp
}

func (c *recordComparison) sameText(want, got string) bool {
	return want == got || c.numbered.ReplaceAllString(want, "") == c.numbered.ReplaceAllString(got, "")
}

func (c *recordComparison) record(name string, got *Record) error {
	if got == nil || !c.sameText(name, got.Name) {
		return fmt.Errorf("want %s, got %s", name, defValue(got).describe())
	}
	if c.seen[recordPair{name, got}] {
		return nil
	}
	c.seen[recordPair{name, got}] = true

	var want map[string]any
	decoder := json.NewDecoder(strings.NewReader(string(c.want[name])))
	decoder.UseNumber()
	if err := decoder.Decode(&want); err != nil {
		return err
	}
	if fmt.Sprint(want["!superclasses"], want["!anonymous"]) != fmt.Sprint(got.Superclasses(), got.Anonymous) {
		return fmt.Errorf("%s: want superclasses %v, got %v", name, want["!superclasses"], got.Superclasses())
	}
	for field, v := range got.Fields() {
		wanted, exists := want[field]
		if !exists {
			return fmt.Errorf("%s: unexpected field %s", name, field)
		}
		if err := c.value(wanted, v); err != nil {
			return fmt.Errorf("%s.%s: %w", name, field, err)
		}
		delete(want, field)
	}
	for field := range want {
		if !strings.HasPrefix(field, "!") {
			return fmt.Errorf("%s: missing field %s", name, field)
		}
	}
	return nil
}

func (c *recordComparison) value(want any, got Value) error {
	same := false
	switch want := want.(type) {
	case nil:
		same = got.Kind() == Unset
	case json.Number:
		same = got.isNumber() && want.String() == strconv.FormatInt(got.Int(), 10)
	case string:
		same = got.Kind() == String && c.sameText(want, got.Text())
	case []any:
		if (got.Kind() == List || got.Kind() == Bits) && len(want) == len(got.items) {
			for i, item := range want {
				if err := c.value(item, got.items[i]); err != nil {
					return fmt.Errorf("[%d]: %w", i, err)
				}
			}
			return nil
		}
	case map[string]any:
		switch want["kind"] {
		case "def":
			return c.record(want["def"].(string), got.Record())
		case "dag":
			return c.value([]any{want["operator"], want["name"], want["args"]}, dagAsList(got))
		default:
			// Upstream keeps an expression that it cannot resolve.
			same = got.Kind() == Unset || want["printable"] != nil && strings.HasSuffix(want["printable"].(string), ":NAME")
		}
	}
	if !same {
		return fmt.Errorf("want %v, got %s %s", want, got.describe(), got.Text())
	}
	return nil
}

func dagAsList(dag Value) Value {
	var args []Value
	for _, arg := range dag.Args() {
		args = append(args, listValue([]Value{arg.Value, nameValue(arg.Name)}))
	}
	return listValue([]Value{defValue(dag.Operator()), nameValue(dag.text), listValue(args)})
}
