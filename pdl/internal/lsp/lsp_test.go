package lsp

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/include"
	"github.com/mlirrewrite/mlir-rewrite/patterns"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/check"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lsp/protocol"
)

// at checks text, in which a § marks the cursor.
func at(text string) (*document, int) {
	return newDocument("file:///rules.pdll", strings.Replace(text, "§", "", 1), check.Options{Search: include.Search{Libraries: []fs.FS{patterns.FS}}}), strings.Index(text, "§")
}

func TestCompletionInHalfTypedText(t *testing.T) {
	for text, want := range map[string]string{
		"Pattern { let root = op<ari§":                                                        "arith",
		"Pattern { let root = op<arith.addi | arith.su§":                                      "arith.subi",
		"Pattern { let root = op<arith.cmpi>(a: Value, op<x.y>(b: Value)) {§":                 "predicate",
		"Pattern { let root = op<memref.load> {nontemporal = [a, b], al§":                     "alignment",
		"Pattern { let pair = op<arith.addui_extended>; replace op<x.y>(pair.§":               "overflow",
		"Pattern { let r = op<x.y>(xs: ValueRange); let ys = [§a for each in xs]; erase r; }": "each",
		"Pattern { let r = op<x.y>(xs: ValueRange); for each in xs { ea§":                     "each",
		"Then §": "symbol_dce",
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
		"Pattern => erase op<arith.cm§pi>;":                                                   "slt = 2",
		"#include \"std.pdll\"\nPattern { let r = op<x.y>; has§OneUse(r); erase r; }":         "fill exactly one operand",
		"Pattern { let r = op<x.y> -> (ts: TypeRange); let us = [§t for t in ts]; erase r; }": "t: Type",
		"Pattern { let r = op<scf.for>; erase §r; }":                                          "`initArgs`",
		"Pattern { let r = op<x.y>(value: Value); replace r with val§ue; }\nPattern { l":      "value: Value",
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

// converse sends each body to a server, and returns the bodies that it sends back.
func converse(t *testing.T, bodies ...string) (answers []string) {
	var in, out bytes.Buffer
	for _, body := range bodies {
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	require.NoError(t, Serve(t.Context(), &in, &out, check.Options{}))
	for reader := bufio.NewReader(&out); ; {
		body, err := protocol.ReadMessage(reader)
		if err != nil {
			require.ErrorIs(t, err, io.EOF)
			return answers
		}
		answers = append(answers, string(body))
	}
}

func TestServe(t *testing.T) {
	const open = `{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:///a.pdll","text":"Pattern => erase missing;"}}}`
	var bodies, wanted []string
	for _, step := range []struct{ body, answer string }{
		{`{"id":1,"method":"shutdown"}`, `"code":-32002.*"id":1,`},
		{open, ""},
		{`{"id":-2,"method":"initialize","params":{}}`, `"id":-2,.*"definitionProvider":true`},
		{`{"id":"again","method":"initialize","params":{}}`, `"code":-32600.*"id":"again"`},
		{`{"id":3,"method":}` + strings.Repeat(" ", 10_000), `"code":-32700.*"id":null`},
		{``, `"code":-32700`},
		{`[]`, `"code":-32600.*"id":null`},
		{`{"id":4,"method":5}`, `"code":-32600.*"id":4,`},
		{`{"id":5,"method":"hover"}`, `"code":-32601`},
		{`{"id":6,"method":"textDocument/hover","params":[]}`, `"code":-32602`},
		{open, `"start":{"line":0,"character":17}`},
		{`{"id":7,"method":"shutdown"}`, `"id":7,.*"result":null`},
		{open, ""},
		{`{"id":8,"method":"textDocument/hover","params":{}}`, `"code":-32600.*"id":8,`},
		{`{"method":"exit"}`, ""},
	} {
		bodies = append(bodies, step.body)
		if step.answer != "" {
			wanted = append(wanted, step.answer)
		}
	}
	answers := converse(t, bodies...)
	require.Len(t, answers, len(wanted))
	for i, answer := range answers {
		require.Regexp(t, wanted[i], answer)
	}
}
