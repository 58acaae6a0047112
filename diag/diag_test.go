package diag_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

func ExampleErrorf() {
	source := diag.NewSource("in.mlir", []byte("%a = one\n%b = two\n"))
	fmt.Println(diag.Errorf(source.Span(14, 17), "unknown op '%s'", "two").Note(source.Span(0, 2), "it follows this"))
	// Output:
	// in.mlir:2:6: error: unknown op 'two'
	// %b = two
	//      ^
	// in.mlir:1:1: note: it follows this
	// %a = one
	// ^
}

func TestExcerpt(t *testing.T) {
	long := strings.Repeat("a", 200)
	for name, c := range map[string]struct{ text, want string }{
		"CRLF":             {"a\r\nb X\r\n", "f:2:3: error: m\nb X\n  ^"},
		"byte order mark":  {"\uFEFFa X", "f:1:3: error: m\na X\n  ^"},
		"tabs":             {"\t\tX", "f:1:3: error: m\n\t\tX\n\t\t^"},
		"control byte":     {"\x1bX", "f:1:2: error: m\n\uFFFDX\n ^"},
		"a very long line": {"bb" + long + "X" + long, "f:1:203: error: m\n..." + long + "X" + long[1:] + "...\n" + strings.Repeat(" ", 203) + "^"},
	} {
		at := strings.Index(c.text, "X")
		require.Equal(t, c.want, diag.Errorf(diag.NewSource("f", []byte(c.text)).Span(at, at+1), "m").Error(), name)
	}
}

func TestListFailsOnlyOnErrors(t *testing.T) {
	list := diag.List{diag.Warningf(diag.Span{}, "odd")}
	require.NoError(t, list.Err())

	list = append(list, diag.Errorf(diag.Span{}, "wrong"))
	require.EqualError(t, list.Err(), "warning: odd\nerror: wrong")
	first, ok := errors.AsType[*diag.Error](list.Err())
	require.True(t, ok)
	require.Equal(t, "odd", first.Message)
}
