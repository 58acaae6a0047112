// Package protocol declares the few messages of the Language Server Protocol that the server uses.
// The libraries that declare them all import package net, which would link the program against the C library.
package protocol

import "go.lsp.dev/uri"

// A Position counts lines, and UTF-16 units within a line, from 0.
type Position struct {
	Line      uint32 `json:"line"`
	Character uint32 `json:"character"`
}

// A Range runs from Start up to End.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// A Location is a range in a file.
type Location struct {
	URI   uri.URI `json:"uri"`
	Range Range   `json:"range"`
}

// DocumentParams holds the parameters of every request and notification about a document. Each fills in its own.
type DocumentParams struct {
	TextDocument struct {
		URI  uri.URI `json:"uri"`
		Text string  `json:"text"`
	} `json:"textDocument"`
	Position Position `json:"position"`
	// ContentChanges holds whole texts, since that is the only kind of change that the server offers to take.
	ContentChanges []struct {
		Text string `json:"text"`
	} `json:"contentChanges"`
}

// The severities of a Diagnostic.
const (
	DiagnosticSeverityError   = 1
	DiagnosticSeverityWarning = 2
)

// A Diagnostic is an error or a warning.
type Diagnostic struct {
	Range              Range                          `json:"range"`
	Severity           int                            `json:"severity"`
	Source             string                         `json:"source"`
	Message            string                         `json:"message"`
	RelatedInformation []DiagnosticRelatedInformation `json:"relatedInformation,omitempty"`
}

// DiagnosticRelatedInformation is a note on a Diagnostic.
type DiagnosticRelatedInformation struct {
	Location Location `json:"location"`
	Message  string   `json:"message"`
}

// PublishDiagnosticsParams replaces all the diagnostics of a document.
type PublishDiagnosticsParams struct {
	URI         uri.URI      `json:"uri"`
	Diagnostics []Diagnostic `json:"diagnostics"`
}

// A Hover is shown beside the cursor.
type Hover struct {
	Contents MarkupContent `json:"contents"`
}

// MarkupContent is text of a Kind such as "markdown".
type MarkupContent struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

// A CompletionList is asked for again as the user types on, if it IsIncomplete.
type CompletionList struct {
	IsIncomplete bool             `json:"isIncomplete"`
	Items        []CompletionItem `json:"items"`
}

// A CompletionItem is one choice.
type CompletionItem struct {
	Label    string             `json:"label"`
	Kind     CompletionItemKind `json:"kind"`
	Detail   string             `json:"detail,omitempty"`
	TextEdit TextEdit           `json:"textEdit"`
}

// A TextEdit replaces a range.
type TextEdit struct {
	Range   Range  `json:"range"`
	NewText string `json:"newText"`
}

// CompletionItemKind chooses an item's icon.
type CompletionItemKind int

// The kinds in use.
const (
	CompletionItemKindFunction  CompletionItemKind = 3
	CompletionItemKindField     CompletionItemKind = 5
	CompletionItemKindVariable  CompletionItemKind = 6
	CompletionItemKindClass     CompletionItemKind = 7
	CompletionItemKindInterface CompletionItemKind = 8
	CompletionItemKindModule    CompletionItemKind = 9
	CompletionItemKindProperty  CompletionItemKind = 10
	CompletionItemKindKeyword   CompletionItemKind = 14
)
