package pdl_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/exp/ebnf"
)

func fenced(t *testing.T, language string) (blocks []string) {
	manual, err := os.ReadFile("../docs/language.md")
	require.NoError(t, err)
	for _, match := range regexp.MustCompile("(?s)```"+language+"\r?\n(.*?)```").FindAllSubmatch(manual, -1) {
		blocks = append(blocks, string(match[1]))
	}
	require.NotEmpty(t, blocks)
	return blocks
}

func TestManualGrammarIsComplete(t *testing.T) {
	grammar, err := ebnf.Parse("language.md", strings.NewReader(fenced(t, "ebnf")[0]))
	require.NoError(t, err)
	require.NoError(t, ebnf.Verify(grammar, "File"))
}

func TestManualExamplesCompileCleanly(t *testing.T) {
	for _, example := range fenced(t, "pdll") {
		file, err := parse("example.pdll", example)
		require.NoError(t, err, example)
		require.Empty(t, file.Warnings(), example)
	}
}
