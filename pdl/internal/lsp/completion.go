package lsp

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/ascii"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/check"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lsp/protocol"
)

// Completion reads the text before the cursor, since the statement that is being typed seldom parses.
type contexts struct{ opName, member, opExpression, declaration, step *regexp.Regexp }

var before = sync.OnceValue(func() contexts {
	return contexts{
		opName:       regexp.MustCompile(`\b[oO]p\s*<\s*(?:[\w.]+\s*\|\s*)*([\w.]*)$`),
		step:         regexp.MustCompile(`\bThen\s+\w*$`),
		member:       regexp.MustCompile(`(\w+)\.(\w*)$`),
		opExpression: regexp.MustCompile(`\bop\s*<\s*([\w.]+)[\w.|\s]*>\s*$`),
		declaration:  regexp.MustCompile(`(?:\b(?:let|for)\s+(\w+)|(\w+)\s*:\s*\[?\s*(?:Attr|Value|Type|Op|Region|Block))(?:\s*=\s*op\s*<\s*([\w.]+)\s*>)?`),
	}
})

// A completion gathers the items that may replace the word before the cursor.
type completion struct {
	protocol.CompletionList
	word protocol.Range
	seen map[string]bool
}

func (c *completion) offer(label string, kind protocol.CompletionItemKind, detail string) {
	if !c.seen[label] && label != "" {
		c.seen[label] = true
		c.Items = append(c.Items, protocol.CompletionItem{
			Label: label, Kind: kind, Detail: detail, TextEdit: protocol.TextEdit{Range: c.word, NewText: label},
		})
	}
}

func (d *document) complete(offset int) *protocol.CompletionList {
	const reach = 1 << 12
	text := d.source.Text()[max(0, offset-reach):offset]
	c := &completion{seen: map[string]bool{}, CompletionList: protocol.CompletionList{Items: []protocol.CompletionItem{}}}
	replace := func(word string) { c.word = rangeOf(d.source.Span(offset-len(word), offset)) }
	head := strings.TrimRightFunc(text, isWordPart)
	replace(text[len(head):])

	if found := before().opName.FindStringSubmatch(text); found != nil {
		replace(found[1])
		d.offerOps(c, found[1])
	} else if before().step.MatchString(text) {
		for _, name := range check.StepNames() {
			c.offer(name, protocol.CompletionItemKindFunction, "step")
		}
	} else if found := before().member.FindStringSubmatch(text); found != nil {
		offerResults(c, d.variablesAt(offset)[found[1]])
	} else if op := d.defs.Op(opOfAttrList(head)); op != nil {
		for i := range op.Attrs {
			c.offer(op.Attrs[i].Name, protocol.CompletionItemKindProperty, describeAttr(&op.Attrs[i]))
		}
	} else {
		d.offerNames(c, offset)
	}
	return &c.CompletionList
}

func isWordPart(r rune) bool { return r < utf8.RuneSelf && ascii.IsWordPart(byte(r)) }

// offerOps offers the ops of the dialect that has been typed, or else the dialects.
func (d *document) offerOps(c *completion, typed string) {
	if dialect, _, dotted := strings.Cut(typed, "."); dotted {
		for _, name := range d.defs.OpNames(dialect) {
			c.offer(name, protocol.CompletionItemKindClass, "")
		}
		return
	}
	c.IsIncomplete = true
	for _, dialect := range d.defs.Dialects() {
		c.offer(dialect, protocol.CompletionItemKindModule, "dialect")
	}
	for _, use := range d.index.Ops {
		c.offer(use.Name.Text, protocol.CompletionItemKindClass, "")
	}
}

func offerResults(c *completion, op *ods.Op) {
	for i := 0; op != nil && i < len(op.Results); i++ {
		name, detail := describeGroup(op.Results, i)
		c.offer(name, protocol.CompletionItemKindField, detail)
	}
}

// opOfAttrList returns the name of the op in whose attribute list an entry starts at the end of text, or "".
func opOfAttrList(text string) string {
	text = strings.TrimSpace(text)
	if !strings.HasSuffix(text, "{") && !strings.HasSuffix(text, ",") {
		return ""
	}
	open := unclosedBracket(text)
	if open < 0 || text[open] != '{' {
		return ""
	}
	text = strings.TrimSpace(text[:open])
	if operands, ok := strings.CutSuffix(text, ")"); ok {
		text = operands[:max(0, unclosedBracket(operands))]
	}
	if found := before().opExpression.FindStringSubmatch(text); found != nil {
		return found[1]
	}
	return ""
}

// unclosedBracket returns the offset of the last bracket that is still open at the end of text, or -1.
func unclosedBracket(text string) int {
	depth := 0
	for i := len(text) - 1; i >= 0; i-- {
		if strings.IndexByte(")]}", text[i]) >= 0 {
			depth++
		} else if strings.IndexByte("([{", text[i]) >= 0 {
			depth--
			if depth < 0 {
				return i
			}
		}
	}
	return -1
}

// variablesAt returns the variables in scope, each with its op's definition if that is known.
func (d *document) variablesAt(offset int) map[string]*ods.Op {
	variables := map[string]*ods.Op{}
	text := d.source.Text()[:offset]
	start := max(0, strings.LastIndex(text, "\nPattern"), strings.LastIndex(text, "\nConstraint"), strings.LastIndex(text, "\nRewrite"))
	for _, found := range before().declaration.FindAllStringSubmatch(text[start:], -1) {
		variables[found[1]+found[2]] = d.defs.Op(found[3])
	}
	for _, symbol := range d.index.Symbols {
		if symbol.Kind == check.VariableSymbol && d.isVisible(symbol, offset) {
			variables[symbol.Name] = d.defs.Op(symbol.OpName)
		}
	}
	delete(variables, "_")
	return variables
}

func (d *document) isVisible(symbol *check.Symbol, offset int) bool {
	if symbol.Span.Source != d.source {
		return symbol.ScopeEnd == 0
	}
	return symbol.ScopeStart < offset && (symbol.ScopeEnd == 0 || offset <= symbol.ScopeEnd)
}

func (d *document) offerNames(c *completion, offset int) {
	for _, symbol := range slices.Backward(d.index.Symbols) {
		if symbol.Kind == check.VariableSymbol && d.isVisible(symbol, offset) {
			c.offer(symbol.Name, protocol.CompletionItemKindVariable, symbol.Detail)
		} else if symbol.Kind != check.PatternSymbol && d.isVisible(symbol, offset) {
			c.offer(symbol.Name, protocol.CompletionItemKindFunction, symbol.Detail)
		}
	}
	for name := range d.variablesAt(offset) {
		c.offer(name, protocol.CompletionItemKindVariable, "")
	}
	for _, include := range d.index.Definitions {
		for _, name := range include.ConstraintNames() {
			c.offer(name, protocol.CompletionItemKindInterface, "constraint")
		}
	}
	const keywords = "Pattern Constraint Rewrite Then let replace erase rewrite with return for in if else not op attr type either benefit " +
		"Attr Op OpRange Type TypeRange Value ValueRange Region Block"
	for keyword := range strings.FieldsSeq(keywords) {
		c.offer(keyword, protocol.CompletionItemKindKeyword, "")
	}
}
