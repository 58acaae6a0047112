package mlirbc_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/mlirbc"
	"github.com/mlirrewrite/mlir-rewrite/parser"
	"github.com/mlirrewrite/mlir-rewrite/printer"
)

var damages = flag.Int("damages", 60, "how many damaged copies to make of each binary file")

func binaryFiles(t testing.TB) (files []string) {
	entries, err := os.ReadDir("testdata")
	require.NoError(t, err)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".mlirbc") || strings.HasSuffix(name, ".jax") {
			files = append(files, readFile(t, name))
		}
	}
	return append(files, binaryOf(t, load(t, "forms.mlir")))
}

func FuzzRead(f *testing.F) {
	for _, file := range binaryFiles(f) {
		f.Add(file)
	}
	for _, text := range samples(f) {
		f.Add(binaryOf(f, casetest.Parse(f, text)))
	}
	f.Fuzz(requireRefusedOrKept)
}

func TestDamagedFiles(t *testing.T) {
	for i, file := range binaryFiles(t) {
		for seed := range *damages {
			damaged := damage(file, rand.New(rand.NewPCG(uint64(i), uint64(seed))))
			t.Run(fmt.Sprint(i, "/", seed), func(t *testing.T) { requireRefusedOrKept(t, damaged) })
		}
	}
}

// damage mostly keeps the length, since a change of that is found at once.
func damage(file string, random *rand.Rand) string {
	data := []byte(file)
	for range 1 + random.IntN(2) {
		at := random.IntN(len(data))
		switch random.IntN(10) {
		case 0:
			return file[:at]
		case 1:
			data = slices.Delete(data, at, at+1)
		case 2:
			copy(data[at:], "\x00\xff\xff\xff\xff\xff\xff\xff\x7f") // a huge number
		case 3, 4:
			data[at] = data[random.IntN(len(data))]
		case 5, 6:
			data[at] += byte(2 * (random.IntN(7) - 3)) // a nearby index
		default:
			data[at] ^= 1 << random.IntN(8)
		}
	}
	return string(data)
}

// requireRefusedOrKept checks that a file is either refused in readable words, or can be printed, and written with no loss.
func requireRefusedOrKept(t *testing.T, file string) {
	if !mlirbc.Is(file) {
		return
	}
	module, err := parser.Parse("input.mlirbc", []byte(file), parser.Strict())
	if err == nil {
		casetest.Print(t, module)
		err = writeError(module)
	}
	if err == nil {
		requireKept(t, module)
		return
	}
	requireReadable(t, err)

	// By default, an op that does not fit its definition is kept.
	module, err = parser.Parse("input.mlirbc", []byte(file))
	if err == nil {
		casetest.Print(t, module, printer.DebugInfo())
		err = writeError(module)
	}
	if err != nil {
		requireReadable(t, err)
	}
}

func requireReadable(t *testing.T, err error) {
	var faults diag.List
	require.ErrorAs(t, err, &faults)
	require.True(t, utf8.ValidString(err.Error()) && !strings.ContainsAny(err.Error(), "\x00\x1b"), "raw bytes in %q", err)
}
