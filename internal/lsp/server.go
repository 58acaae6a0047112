// Package lsp is a language server for PDLL files. It checks a document afresh on each change, and answers in order.
package lsp

import (
	"context"
	"errors"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/mlirrewrite/mlir-rewrite/internal/crash"
	"github.com/mlirrewrite/mlir-rewrite/internal/pdll"
)

type server struct {
	conn      jsonrpc2.Conn
	options   pdll.Options
	version   string
	documents map[uri.URI]*document

	shutDown bool
	exit     chan error
}

type stream struct {
	io.Reader
	io.Writer
}

func (stream) Close() error { return nil }

// Serve answers an editor until it says to exit. It is an error if the editor leaves without asking for a shutdown.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options pdll.Options, version string) error {
	s := &server{
		conn: jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(stream{in, out})), options: options, version: version,
		documents: map[uri.URI]*document{}, exit: make(chan error, 1),
	}
	s.conn.Go(ctx, s.handleGuarded)
	select {
	case err := <-s.exit:
		return err
	case <-s.conn.Done():
		return s.leave()
	}
}

func (s *server) leave() error {
	if !s.shutDown {
		return errors.New("the editor left without a shutdown request")
	}
	return nil
}

// handleGuarded keeps a bug that one half-typed text runs into from ending the editor's session.
func (s *server) handleGuarded(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
	fault := crash.Catch(func() { result, err = s.handle(ctx, request) })
	switch {
	case fault == nil:
		return result, err
	case request.IsCall():
		return nil, jsonrpc2.NewError(jsonrpc2.InternalError, fault.Error())
	}
	return nil, notify(ctx, s, protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: fault.Error()})
}

func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	switch request.Method() {
	case protocol.MethodInitialize:
		return answer(request, s.initialize)
	case protocol.MethodShutdown:
		s.shutDown = true
	case protocol.MethodExit:
		select {
		case s.exit <- s.leave():
		default:
		}
	case protocol.MethodTextDocumentDidOpen:
		return notice(ctx, request, s.open)
	case protocol.MethodTextDocumentDidChange:
		return notice(ctx, request, s.change)
	case protocol.MethodTextDocumentDidSave:
		return notice(ctx, request, s.save)
	case protocol.MethodTextDocumentDidClose:
		return notice(ctx, request, s.close)
	case protocol.MethodTextDocumentCompletion:
		return answerAt(s, request, (*document).complete)
	case protocol.MethodTextDocumentHover:
		return answerAt(s, request, (*document).hover)
	case protocol.MethodTextDocumentDefinition:
		return answerAt(s, request, (*document).definition)
	default:
		if request.IsCall() {
			return jsonrpc2.MethodNotFoundHandler(ctx, request)
		}
	}
	return nil, nil
}

func answer[Params, Result any](request *jsonrpc2.Request, compute func(*Params) Result) (jsonrpc2.RawMessage, error) {
	var params Params
	if err := protocol.Unmarshal(request.Params(), &params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return protocol.Marshal(compute(&params))
}

// answerAt answers a question about a place in an open document.
func answerAt[Result any](s *server, request *jsonrpc2.Request, compute func(d *document, offset int) *Result) (jsonrpc2.RawMessage, error) {
	return answer(request, func(at *protocol.TextDocumentPositionParams) *Result {
		if d := s.documents[at.TextDocument.URI]; d != nil {
			return compute(d, offsetOf(d.source.Text(), at.Position))
		}
		return nil
	})
}

// notice acts on a notification. One that is malformed is dropped, since it has no reply to carry an error.
func notice[Params any](ctx context.Context, request *jsonrpc2.Request, act func(context.Context, *Params) error) (jsonrpc2.RawMessage, error) {
	var params Params
	if protocol.Unmarshal(request.Clone().Params(), &params) == nil {
		return nil, act(ctx, &params)
	}
	return nil, nil
}

func (s *server) initialize(*struct{}) *protocol.InitializeResult {
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "mlir-rewrite", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true)},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{"<", ".", "{"}},
			HoverProvider:      protocol.Boolean(true),
			DefinitionProvider: protocol.Boolean(true),
		},
	}
}

func (s *server) open(ctx context.Context, p *protocol.DidOpenTextDocumentParams) error {
	return s.check(ctx, p.TextDocument.URI, p.TextDocument.Text)
}

func (s *server) change(ctx context.Context, p *protocol.DidChangeTextDocumentParams) error {
	d := s.documents[p.TextDocument.URI]
	if d == nil {
		return nil
	}
	text := d.source.Text()
	for _, change := range p.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			text = change.Text
		case *protocol.TextDocumentContentChangePartial:
			text = text[:offsetOf(text, change.Range.Start)] + change.Text + text[offsetOf(text, change.Range.End):]
		}
	}
	return s.check(ctx, d.uri, text)
}

// save checks every document again, since any may include the one that was saved.
func (s *server) save(ctx context.Context, _ *struct{}) (err error) {
	for _, d := range s.documents {
		err = errors.Join(err, s.check(ctx, d.uri, d.source.Text()))
	}
	return err
}

func (s *server) close(ctx context.Context, p *protocol.DidCloseTextDocumentParams) error {
	delete(s.documents, p.TextDocument.URI)
	return s.publish(ctx, p.TextDocument.URI, []protocol.Diagnostic{})
}

func (s *server) check(ctx context.Context, name uri.URI, text string) error {
	d := newDocument(name, text, s.options)
	s.documents[name] = d
	return s.publish(ctx, name, d.diagnostics())
}

func (s *server) publish(ctx context.Context, name uri.URI, diagnostics []protocol.Diagnostic) error {
	return notify(ctx, s, protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: name, Diagnostics: diagnostics})
}

func notify[Params any](ctx context.Context, s *server, method string, content *Params) error {
	params, err := protocol.Marshal(content)
	if err != nil {
		return err
	}
	return s.conn.Notify(ctx, method, jsonrpc2.RawMessage(params))
}
