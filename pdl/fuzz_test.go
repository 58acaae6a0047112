package pdl_test

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var mutations = flag.Int("mutations", 1000, "the number of damaged patterns to try")

// requireSurvives checks what holds for any text: every message has a place, and what is accepted prints in a form that is too.
func requireSurvives(t *testing.T, name, text string) {
	file, err := parse(name, text)
	for _, m := range messagesOf(t, file, err) {
		require.NotNil(t, m.Span.Source, "%s\n%s", m.Message, text)
		require.NotEmpty(t, m.Error())
	}
	if err != nil {
		return
	}
	var written strings.Builder
	if err := file.WritePDL(&written); err != nil {
		require.ErrorContains(t, err, "error: PDL has no ")
		return
	}
	_, err = parse("again.mlir", written.String())
	require.NoError(t, err, text)
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"lowering.txtar", "errors.txtar", "warnings.txtar"} {
		for _, seed := range archive(f, name).Files {
			f.Add(string(seed.Data), strings.HasSuffix(seed.Name, ".mlir"))
		}
	}
	f.Fuzz(func(t *testing.T, text string, isPDL bool) {
		if isPDL {
			requireSurvives(t, "p.mlir", text)
		} else {
			requireSurvives(t, "p.pdll", text)
		}
	})
}

// Swapping whole tokens, mostly words for words, gets past the parser far more often than a fuzzer's bytes do.
func TestDamagedPatterns(t *testing.T) {
	seeds := fenced(t, "pdll")
	for _, seed := range archive(t, "lowering.txtar").Files {
		if strings.HasSuffix(seed.Name, ".pdll") {
			seeds = append(seeds, string(seed.Data))
		}
	}
	token, word := regexp.MustCompile(`\s*(?:"(?:\\.|[^"\\])*"|op<[\w.]*>|\w+|[-=>?|.!]+|\S)`), regexp.MustCompile(`\w`)
	kinds := strings.Fields("Value ValueRange Type TypeRange Attr Op OpRange Region Block _ either true 0")
	random := rand.New(rand.NewPCG(1, 2))
	for range *mutations {
		tokens := token.FindAllString(seeds[random.IntN(len(seeds))], -1)
		at, other := random.IntN(len(tokens)), tokens[random.IntN(len(tokens))]
		switch way := random.IntN(8); {
		case way == 0:
			tokens = tokens[:at]
		case way == 1:
			tokens = slices.Delete(tokens, at, at+1)
		case word.MatchString(tokens[at]) && way == 2:
			tokens[at] = "(" + tokens[at] + ")"
		case word.MatchString(tokens[at]) && !word.MatchString(other):
			tokens[at] = " " + kinds[random.IntN(len(kinds))]
		default:
			tokens[at] = other
		}
		requireSurvives(t, "p.pdll", strings.Join(tokens, ""))
	}
}
