package dot_test

import (
	"flag"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/mlirrewrite/mlir-rewrite/cmd/mlir-rewrite/internal/dot"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

var update = flag.Bool("update", false, "rewrite the expected graphs")

// TestWrite draws the first file of each case, highlighting the ops that have the attribute "mark", and expects the second.
func TestWrite(t *testing.T) {
	casetest.Each(t, "testdata/*.txtar", func(t *testing.T, c casetest.Case) {
		graph := draw(t, c.Files[0])
		if *update {
			c.Files[1].Data = []byte(graph)
			c.Save(t)
		}
		require.Equal(t, string(c.Files[1].Data), graph)

		if _, err := exec.LookPath("dot"); err == nil {
			graphviz := exec.Command("dot", "-Tsvg", "-o", filepath.Join(t.TempDir(), "graph.svg"))
			graphviz.Stdin = strings.NewReader(graph)
			complaints, err := graphviz.CombinedOutput()
			require.NoError(t, err, string(complaints))
			require.NotContains(t, string(complaints), "Warning")
		}
	})
}

func draw(t *testing.T, file txtar.File) string {
	parsed, err := parser.Parse(file.Name, file.Data)
	require.NoError(t, err)
	m := (*store.ModuleHandle)(parsed).Module()
	marked := map[store.Op]bool{}
	for op := range m.Top.Walk() {
		marked[op] = op.Attr("mark") != nil
	}
	var graph strings.Builder
	require.NoError(t, dot.Write(&graph, m, marked))
	return graph.String()
}
