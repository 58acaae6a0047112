// Package lsp is a language server for PDLL files. It checks a document afresh on each change, and answers in order.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/sourcegraph/jsonrpc2"
	"go.lsp.dev/uri"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/crash"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/check"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lsp/protocol"
)

// greeting is the answer to "initialize". A change of 1 asks for the whole text each time.
const greeting = `{
	"serverInfo": {"name": "mlir-rewrite"},
	"capabilities": {
		"textDocumentSync": {"openClose": true, "change": 1, "save": true},
		"completionProvider": {"triggerCharacters": ["<", ".", "{"]},
		"hoverProvider": true,
		"definitionProvider": true
	}
}`

type server struct {
	options   check.Options
	documents map[uri.URI]*document
	shutDown  bool
}

type stream struct {
	io.Reader
	io.Writer
}

func (stream) Close() error { return nil }

// Serve answers an editor until it says to exit. It is an error if the editor leaves without asking for a shutdown.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options check.Options) error {
	s := &server{options: options, documents: map[uri.URI]*document{}}
	messages := jsonrpc2.NewBufferedStream(stream{in, out}, jsonrpc2.VSCodeObjectCodec{})
	<-jsonrpc2.NewConn(ctx, messages, jsonrpc2.HandlerWithError(s.handleGuarded).SuppressErrClosed()).DisconnectNotify()
	if !s.shutDown {
		return errors.New("the editor left without a shutdown request")
	}
	return nil
}

// handleGuarded keeps a bug that one half-typed text runs into from ending the server.
func (s *server) handleGuarded(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (result any, err error) {
	if fault := crash.Catch(func() { result, err = s.handle(ctx, conn, request) }); fault != nil {
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fault.Error()}
	}
	return result, err
}

func (s *server) handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	switch request.Method {
	case "initialize":
		return json.RawMessage(greeting), nil
	case "shutdown":
		s.shutDown = true
		return nil, nil
	case "exit":
		return nil, conn.Close()
	}
	method, aboutDocument := strings.CutPrefix(request.Method, "textDocument/")
	var params protocol.DocumentParams
	if aboutDocument && request.Params != nil {
		if err := json.Unmarshal(*request.Params, &params); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
	}
	if request.Notif {
		return nil, s.notice(ctx, conn, method, &params)
	}

	d := s.documents[params.TextDocument.URI]
	switch {
	case method != "completion" && method != "hover" && method != "definition":
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "unknown method " + request.Method}
	case d == nil:
		return nil, nil
	case method == "completion":
		return d.complete(offsetOf(d.source.Text(), params.Position)), nil
	case method == "hover":
		return d.hover(offsetOf(d.source.Text(), params.Position)), nil
	}
	return d.definition(offsetOf(d.source.Text(), params.Position)), nil
}

func (s *server) notice(ctx context.Context, conn *jsonrpc2.Conn, method string, params *protocol.DocumentParams) (err error) {
	publish := func(name uri.URI, diagnostics []protocol.Diagnostic) {
		err = errors.Join(err, conn.Notify(ctx, "textDocument/publishDiagnostics", protocol.PublishDiagnosticsParams{URI: name, Diagnostics: diagnostics}))
	}
	recheck := func(name uri.URI, text string) {
		s.documents[name] = newDocument(name, text, s.options)
		publish(name, s.documents[name].diagnostics())
	}
	switch name := params.TextDocument.URI; method {
	case "didOpen":
		recheck(name, params.TextDocument.Text)
	case "didChange":
		for _, change := range params.ContentChanges {
			recheck(name, change.Text)
		}
	case "didSave": // any document may include the one that was saved
		for _, d := range s.documents {
			recheck(d.uri, d.source.Text())
		}
	case "didClose":
		delete(s.documents, name)
		publish(name, []protocol.Diagnostic{})
	}
	return err
}
