package phrase_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
)

func TestHint(t *testing.T) {
	ops := []string{"arith.addf", "arith.addi", "arith.constant"}
	require.Equal(t, "; did you mean 'arith.constant'?", phrase.Hint("arith.cosntant", ops))
	require.Equal(t, "; did you mean 'arith.addf'?", phrase.Hint("arith.add", ops))
	require.Empty(t, phrase.Hint("arith.mul", ops))
}

func TestList(t *testing.T) {
	require.Equal(t, "1, 2", phrase.List([]int{1, 2}, strconv.Itoa))
	require.Equal(t, strings.Repeat("0, ", 10)+"and 2 more", phrase.List(make([]int, 12), strconv.Itoa))
}

func TestShortenKeepsWholeCharacters(t *testing.T) {
	require.Equal(t, "größ", phrase.Shorten("größ", 6))
	require.Equal(t, "grö...", phrase.Shorten("größe", 5))
}
