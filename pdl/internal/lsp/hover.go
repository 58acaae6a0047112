package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/check"
	"github.com/mlirrewrite/mlir-rewrite/pdl/internal/lsp/protocol"
)

func (d *document) hover(offset int) *protocol.Hover {
	var text string
	if op := d.opAt(offset); op != nil {
		text = describeOp(op)
	} else if symbol := d.symbolAt(offset); symbol != nil {
		text = "```pdll\n" + declaration(symbol) + "\n```\n\n" + commentAbove(symbol.Span)
		if op := d.defs.Op(symbol.OpName); op != nil {
			text += "\n\n" + describeOp(op)
		}
	} else {
		return nil
	}
	return &protocol.Hover{Contents: protocol.MarkupContent{Kind: "markdown", Value: strings.TrimSpace(text)}}
}

func declaration(symbol *check.Symbol) string {
	switch {
	case symbol.Kind == check.VariableSymbol:
		return symbol.Name + ": " + symbol.Detail
	case symbol.Detail == "":
		return symbol.Name
	}
	return symbol.Detail
}

// commentAbove returns the comment above a declaration, or above the run of native declarations that it is in.
func commentAbove(span diag.Span) string {
	if span.Source == nil {
		return ""
	}
	lines := strings.Split(span.Source.Text()[:span.Start], "\n")
	var comment []string
	for _, line := range slices.Backward(lines[:len(lines)-1]) {
		line = strings.TrimSpace(line)
		isNative := (strings.HasPrefix(line, "Constraint ") || strings.HasPrefix(line, "Rewrite ")) && !strings.ContainsAny(line, "={")
		if text, ok := strings.CutPrefix(line, "//"); ok {
			comment = append(comment, strings.TrimLeft(text, "/ "))
		} else if len(comment) > 0 || !isNative {
			break
		}
	}
	slices.Reverse(comment)
	return strings.Join(comment, "\n")
}

func describeOp(op *ods.Op) string {
	var text strings.Builder
	fmt.Fprintf(&text, "**`%s`**\n", op.Name)
	section := func(title string, n int, item func(i int) (name, detail string)) {
		if n > 0 {
			fmt.Fprintf(&text, "\n%s:\n", title)
		}
		for i := range n {
			name, detail := item(i)
			fmt.Fprintf(&text, "- `%s` %s\n", name, detail)
		}
	}
	section("Operands", len(op.Operands), func(i int) (string, string) { return describeGroup(op.Operands, i) })
	section("Attributes", len(op.Attrs), func(i int) (string, string) { return op.Attrs[i].Name, describeAttr(&op.Attrs[i]) })
	section("Results", len(op.Results), func(i int) (string, string) { return describeGroup(op.Results, i) })
	section("Regions", len(op.Regions), func(i int) (string, string) { return op.Regions[i].Name, "" })
	return text.String()
}

func constraintName(c *ods.Constraint) string {
	if c == nil || c.Name == "" {
		return ""
	}
	return "`" + c.Name + "`"
}

func describeGroup(groups []ods.Group, i int) (name, detail string) {
	name = groups[i].Name
	if name == "" {
		name = fmt.Sprint(i)
	}
	arity := [...]string{ods.Optional: " (optional)", ods.Variadic: " (variadic)", ods.VariadicOfVariadic: " (variadic)"}
	return name, constraintName(groups[i].Type) + arity[groups[i].Arity]
}

func describeAttr(attr *ods.Attribute) string {
	text := constraintName(attr.Constraint)
	if attr.Optional {
		text += " (optional)"
	} else if attr.Default != nil {
		text += " (has a default)"
	}
	if attr.Kind == ods.AttrIntEnum {
		for _, c := range attr.Enum.Cases {
			text += fmt.Sprintf(", %s = %d", c.Text, c.Value)
		}
	}
	return text
}
