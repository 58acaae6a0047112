package dialect_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
)

var update = flag.Bool("update", false, "rewrite the table in docs/dialects.md")

// A tally counts the names of one kind in a dialect, and lists those whose syntax is missing.
type tally struct {
	total   int
	missing []string
}

func count(names []string, sigil string, problem func(string) error) tally {
	t := tally{total: len(names)}
	for _, name := range names {
		if err := problem(name); err != nil {
			t.missing = append(t.missing, fmt.Sprintf("%s%s: %v", sigil, name, err))
		}
	}
	return t
}

func (t tally) String() string {
	if len(t.missing) > 0 {
		return fmt.Sprintf("%d of %d", t.total-len(t.missing), t.total)
	}
	return fmt.Sprint(t.total)
}

// withHooked adds the names that only hooks know.
func withHooked[T any](names []string, hooks map[string]T, isDefined func(string) bool) []string {
	for name := range hooks {
		if !isDefined(name) {
			names = append(names, name)
		}
	}
	return names
}

func tallies(dialect string) [3]tally {
	set := casetest.Dialects(nil)
	defs, hooks := set.Defs(), set.Dialect(dialect)
	return [3]tally{
		count(withHooked(defs.OpNames(dialect), hooks.Ops, func(name string) bool { return defs.Op(name) != nil }), "", set.OpProblem),
		count(withHooked(defs.TypeNames(dialect), hooks.Types, func(name string) bool { return defs.Type(name) != nil }), "!", set.TypeProblem),
		count(withHooked(defs.AttrNames(dialect), hooks.Attrs, func(name string) bool { return defs.Attr(name) != nil }), "#", set.AttrProblem),
	}
}

func TestEverythingHasSyntax(t *testing.T) {
	dialects := casetest.Dialects(nil).Defs().Dialects()
	require.NotEmpty(t, dialects)
	for _, dialect := range dialects {
		t.Run(dialect, func(t *testing.T) {
			for _, kind := range tallies(dialect) {
				if len(kind.missing) > 0 {
					t.Errorf("%d have no syntax:\n%s", len(kind.missing), strings.Join(kind.missing, "\n"))
				}
			}
		})
	}
}

func TestManualListsTheDialects(t *testing.T) {
	const path, header = "../docs/dialects.md", "| Dialect | Ops | Types | Attributes |\n|---|--:|--:|--:|\n"
	table := header
	for _, dialect := range casetest.Dialects(nil).Defs().Dialects() {
		kinds := tallies(dialect)
		table += fmt.Sprintf("| `%s` | %v | %v | %v |\n", dialect, kinds[0], kinds[1], kinds[2])
	}
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	before, rest, found := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), header)
	require.True(t, found, "the table's header is missing")
	after := rest
	for strings.HasPrefix(after, "|") {
		_, after, _ = strings.Cut(after, "\n")
	}
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(before+table+after), 0o644))
		return
	}
	require.Equal(t, table, header+strings.TrimSuffix(rest, after), "run: go test ./dialect -run Manual -update")
}
