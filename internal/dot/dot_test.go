package dot_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/mlirrewrite/mlir-rewrite/internal/dot"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/parser"
)

var update = flag.Bool("update", false, "rewrite the expected graphs")

// TestWrite draws the first file of each case, highlighting the ops that have the attribute "mark", and expects the second.
func TestWrite(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			require.NoError(t, err)
			graph := draw(t, archive.Files[0])
			if *update {
				archive.Files[1].Data = []byte(graph)
				require.NoError(t, os.WriteFile(path, txtar.Format(archive), 0o666))
			}
			require.Equal(t, string(archive.Files[1].Data), graph)

			if _, err := exec.LookPath("dot"); err == nil {
				graphviz := exec.Command("dot", "-Tsvg", "-o", filepath.Join(t.TempDir(), "graph.svg"))
				graphviz.Stdin = strings.NewReader(graph)
				complaints, err := graphviz.CombinedOutput()
				require.NoError(t, err, string(complaints))
				require.NotContains(t, string(complaints), "Warning")
			}
		})
	}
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
