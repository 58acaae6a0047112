package store

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDiffersOnlyInSpacing(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"t<[2, ?], f32>", "t<[2,?],\n\tf32 >", true},
		{"t<a  b>", "t<a b>", true},
		{`t<"\\", 1>`, `t<"\\",1>`, true},
		{"t<a b>", "t<ab>", false},
		{`t<"a, b">`, `t<"a,b">`, false},
		{`t<"\", b">`, `t<"\",b">`, false},
		{"t<1>", "t<2>", false},
	} {
		a, b := &Type{Kind: OpaqueType, Name: "toy", Text: c.a}, &Type{Kind: OpaqueType, Name: "toy", Text: c.b}
		require.Equal(t, c.want, DiffersOnlyInSpacing(a, b), "%s and %s", c.a, c.b)
	}
}
