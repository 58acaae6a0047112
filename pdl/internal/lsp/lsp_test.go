package lsp

import (
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/patterns"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/check"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lsp/protocol"
)

// at checks text, in which a § marks the cursor.
func at(text string) (*document, int) {
	return newDocument("file:///rules.pdll", strings.Replace(text, "§", "", 1), check.Options{Libraries: []fs.FS{patterns.FS}}), strings.Index(text, "§")
}

func TestCompletionInHalfTypedText(t *testing.T) {
	for text, want := range map[string]string{
		"Pattern { let root = op<ari§":                                                     "arith",
		"Pattern { let root = op<arith.addi | arith.su§":                                   "arith.subi",
		"Pattern { let root = op<arith.cmpi>(a: Value, op<x.y>(b: Value)) {§":              "predicate",
		"Pattern { let root = op<memref.load> {nontemporal = [a, b], al§":                  "alignment",
		"Pattern { let pair = op<arith.addui_extended>; replace op<x.y>(pair.§":            "overflow",
		"Pattern { replace op<x.y>(first: Value) with fi§":                                 "first",
		"#include \"std.pdll\"\nPattern { let root = op<x.y>;\n has§\n erase root; }":      "hasOneUse",
		"Constraint Zero() => op<x.zero>;\nPattern { let root = op<x.y>(§); erase root; }": "Zero",
	} {
		d, offset := at(text)
		var labels []string
		for _, item := range d.complete(offset).Items {
			labels = append(labels, item.Label)
		}
		require.Contains(t, labels, want, text)
	}
}

func TestHover(t *testing.T) {
	for text, want := range map[string]string{
		"Pattern => erase op<arith.cm§pi>;":                                              "slt = 2",
		"#include \"std.pdll\"\nPattern { let r = op<x.y>; has§OneUse(r); erase r; }":    "fill exactly one operand",
		"Pattern { let r = op<scf.for>; erase §r; }":                                     "`initArgs`",
		"Pattern { let r = op<x.y>(value: Value); replace r with val§ue; }\nPattern { l": "value: Value",
	} {
		d, offset := at(text)
		require.Contains(t, d.hover(offset).Contents.Value, want, text)
	}
}

func TestDefinitionCountsUTF16Units(t *testing.T) {
	d, offset := at("/* 😀é */ Pattern => replace op<x.y>(v: Value) with §v;")
	require.Equal(t, protocol.Position{Character: 37}, d.definition(offset).Range.Start)
	require.Equal(t, offset, offsetOf(d.source.Text(), positionOf(d.source, offset)))
}

func TestServe(t *testing.T) {
	var in, out bytes.Buffer
	for _, message := range []string{
		`"id":1,"method":"initialize","params":{}`,
		`"method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:///a.pdll","version":1,"languageId":"pdll","text":"Pattern => erase missing;"}}`,
		`"id":2,"method":"shutdown"`,
		`"method":"exit"`,
	} {
		body := `{"jsonrpc":"2.0",` + message + `}`
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	require.NoError(t, Serve(t.Context(), &in, &out, check.Options{}))
	require.Contains(t, out.String(), `"definitionProvider":true`)
	require.Contains(t, out.String(), `"start":{"line":0,"character":17}`)
}
