package odsload

import "strings"

// A term is the text of a constraint or trait in Syntax.td: a name, perhaps with <arguments>.
type term struct {
	name string
	args []string
}

func parseTerm(text string) term {
	name, rest, found := strings.Cut(strings.TrimSpace(text), "<")
	inner, closed := strings.CutSuffix(rest, ">")
	if !found || !closed {
		return term{name: strings.TrimSpace(text)}
	}
	return term{name: strings.TrimSpace(name), args: splitArguments(inner)}
}

// arg returns an argument, or "" if there are fewer.
func (t term) arg(i int) string {
	if i < len(t.args) {
		return t.args[i]
	}
	return ""
}

// splitArguments splits text at the commas that are outside brackets and quotes.
func splitArguments(text string) []string {
	var args []string
	depth, start := 0, 0
	var quote byte
	for i := range len(text) {
		switch c := text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '`':
			quote = c
		case c == '<' || c == '(' || c == '{':
			depth++
		case c == '>' || c == ')' || c == '}':
			depth--
		case c == ',' && depth == 0:
			args = append(args, strings.TrimSpace(text[start:i]))
			start = i + 1
		}
	}
	return append(args, strings.TrimSpace(text[start:]))
}

// splitMember splits "name: constraint".
func splitMember(text string) (name, constraint string) {
	name, constraint, _ = strings.Cut(text, ":")
	return strings.TrimSpace(name), strings.TrimSpace(constraint)
}
