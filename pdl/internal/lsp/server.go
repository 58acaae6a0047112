// Package lsp is a language server for PDLL files. It checks a document afresh on each change, and answers in order.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"

	"go.lsp.dev/uri"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/crash"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/check"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lsp/protocol"
)

// capabilities is the answer to "initialize". A change of 1 asks for the whole text each time.
const capabilities = `{
	"serverInfo": {"name": "mlir-rewrite"},
	"capabilities": {
		"textDocumentSync": {"openClose": true, "change": 1, "save": true},
		"completionProvider": {"triggerCharacters": ["<", ".", "{"]},
		"hoverProvider": true,
		"definitionProvider": true
	}
}`

type server struct {
	out                   io.Writer
	options               check.Options
	documents             map[uri.URI]*document
	initialized, shutDown bool
}

// Serve answers an editor until it says to exit, or ctx ends. It is an error if the editor leaves without asking for a shutdown.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options check.Options) error {
	s := &server{out: out, options: options, documents: map[uri.URI]*document{}}
	if err := s.serve(ctx, bufio.NewReader(in)); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if !s.shutDown {
		return errors.New("the editor left without a shutdown request")
	}
	return nil
}

func (s *server) serve(ctx context.Context, in *bufio.Reader) error {
	for {
		body, err := nextMessage(ctx, in)
		if err != nil {
			return err
		}
		switch request, fault := protocol.ParseRequest(body); {
		case fault != nil:
			err = protocol.Answer(s.out, request.ID, nil, fault)
		case request.Method == "exit":
			return nil
		default:
			err = s.handle(request)
		}
		if err != nil {
			return err
		}
	}
}

// nextMessage gives up when ctx ends, though the read itself cannot be stopped.
func nextMessage(ctx context.Context, in *bufio.Reader) ([]byte, error) {
	var body []byte
	done := make(chan error, 1)
	go func() {
		var err error
		body, err = protocol.ReadMessage(in)
		done <- err
	}()
	select {
	case err := <-done:
		return body, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// handle returns only errors of writing. A bug that one half-typed text runs into does not end the server.
func (s *server) handle(request protocol.Request) (err error) {
	if request.ID == nil {
		if bug := crash.Catch(func() { err = s.notice(request) }); bug != nil {
			log.Print(bug) // editors keep a server's standard error
		}
		return err
	}
	var result any
	var fault *protocol.Error
	if bug := crash.Catch(func() { result, fault = s.answer(request) }); bug != nil {
		fault = &protocol.Error{Code: protocol.CodeInternalError, Message: bug.Error()}
	}
	return protocol.Answer(s.out, request.ID, result, fault)
}

func (s *server) answer(request protocol.Request) (any, *protocol.Error) {
	switch {
	case s.shutDown:
		return nil, &protocol.Error{Code: protocol.CodeInvalidRequest, Message: "the server has been shut down"}
	case request.Method == "initialize" && s.initialized:
		return nil, &protocol.Error{Code: protocol.CodeInvalidRequest, Message: "the server is already initialized"}
	case request.Method == "initialize":
		s.initialized = true
		return json.RawMessage(capabilities), nil
	case !s.initialized:
		return nil, &protocol.Error{Code: protocol.CodeServerNotInitialized, Message: "the first request must be initialize"}
	}
	switch request.Method {
	case "shutdown":
		s.shutDown = true
		return nil, nil
	case "textDocument/completion":
		return answerAt(s, request, (*document).complete)
	case "textDocument/hover":
		return answerAt(s, request, (*document).hover)
	case "textDocument/definition":
		return answerAt(s, request, (*document).definition)
	}
	return nil, &protocol.Error{Code: protocol.CodeMethodNotFound, Message: "unknown method " + request.Method}
}

// answerAt answers a request about a position in a document. There is no result if the document is not open.
func answerAt[Result any](s *server, request protocol.Request, find func(d *document, offset int) Result) (any, *protocol.Error) {
	var params protocol.DocumentParams
	if err := json.Unmarshal(request.Params, &params); err != nil {
		return nil, &protocol.Error{Code: protocol.CodeInvalidParams, Message: err.Error()}
	}
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return nil, nil
	}
	return find(d, offsetOf(d.source.Text(), params.Position)), nil
}

// notice acts on a notification. One that is malformed, or comes too early or too late, is dropped, since it takes no answer.
func (s *server) notice(request protocol.Request) error {
	var params protocol.DocumentParams
	if !s.initialized || s.shutDown || json.Unmarshal(request.Params, &params) != nil {
		return nil
	}
	switch name := params.TextDocument.URI; request.Method {
	case "textDocument/didOpen":
		return s.recheck(name, params.TextDocument.Text)
	case "textDocument/didChange":
		if count := len(params.ContentChanges); count > 0 {
			return s.recheck(name, params.ContentChanges[count-1].Text)
		}
	case "textDocument/didSave": // any document may include the one that was saved
		for _, d := range s.documents {
			if err := s.recheck(d.uri, d.source.Text()); err != nil {
				return err
			}
		}
	case "textDocument/didClose":
		delete(s.documents, name)
		return protocol.PublishDiagnostics(s.out, protocol.PublishDiagnosticsParams{URI: name, Diagnostics: []protocol.Diagnostic{}})
	}
	return nil
}

func (s *server) recheck(name uri.URI, text string) error {
	d := newDocument(name, text, s.options)
	s.documents[name] = d
	return protocol.PublishDiagnostics(s.out, protocol.PublishDiagnosticsParams{URI: name, Diagnostics: d.diagnostics()})
}
