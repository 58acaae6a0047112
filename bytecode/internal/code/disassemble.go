package code

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// Disassemble writes the program with an instruction on each line, under the names of its entries.
func (p *Program) Disassemble(w io.Writer) error {
	headings := map[uint32]string{}
	for i, at := range p.Entries {
		if i == 0 {
			headings[at] = "match any other op"
		} else if at != p.Entries[0] {
			headings[at] = "match " + strconv.Quote(p.Names[i])
		}
	}
	for i, queries := range p.Queries {
		for _, at := range queries {
			headings[at] = "query " + cmp.Or(p.Names[i], "any other op")
		}
	}
	for f, at := range p.Functions {
		headings[at] = "match " + f.String()
	}
	for i, v := range p.Accepted {
		headings[v.Rewrite] = fmt.Sprintf("rewrite %s, benefit %d", p.spell('v', uint32(i)), v.Graph.Pattern.Benefit)
	}

	out := bufio.NewWriter(w)
	for at := uint32(0); int(at) < len(p.Code) && len(p.Accepted) > 0; at += Length(p.Code[at:]) {
		if heading, ok := headings[at]; ok {
			_, _ = fmt.Fprintf(out, "%s:\n", heading) // Flush reports any error
		}
		line := fmt.Sprintf("%6d  %-13s %s", at, layouts[p.Code[at]].name, strings.Join(p.operands(p.Code[at:]), " "))
		if site := p.SiteAt(at); site != nil {
			line += "  // " + site.Node.Span.Position().String()
		}
		_, _ = fmt.Fprintln(out, strings.TrimRight(line, " "))
	}
	return out.Flush()
}

func (p *Program) operands(in []uint32) []string {
	l := layouts[in[0]]
	operands := p.spellAll(l.fixed, in[1:])
	for i, letters := range l.lists {
		var elements []string
		for words := range slices.Chunk(List(in, i), len(letters)) {
			elements = append(elements, strings.Join(p.spellAll(letters, words), ": "))
		}
		operands = append(operands, "("+strings.Join(elements, ", ")+")")
	}
	if l.canFail {
		operands = append(operands, fmt.Sprint("else ", in[Length(in)-1]))
	}
	return operands
}

func (p *Program) spellAll(letters string, words []uint32) (texts []string) {
	for i := range len(letters) {
		if text := p.spell(letters[i], words[i]); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// spell returns "" for an operand that is not worth showing.
func (p *Program) spell(letter byte, word uint32) string {
	switch letter {
	case 'r':
		return [NumKinds]string{"", "a", "t", "ts", "v", "vs", "o", "os", "r", "b"}[KindOf(word)] + fmt.Sprint(Index(word))
	case 'u':
		return fmt.Sprint("u", word)
	case 'j':
		return fmt.Sprint("to ", word)
	case 'o':
		return strconv.Quote(p.Names[word])
	case 's':
		return strconv.Quote(p.Strings[word])
	case 't':
		return "type<" + strconv.Quote(p.Types[word].Text) + ">"
	case 'a':
		return "attr<" + strconv.Quote(p.Attrs[word].Text) + ">"
	case 'f':
		return p.Natives[word].Name
	case 'v':
		return variantName(p.Accepted[word])
	case 'y':
		if KindOf(word) == pattern.Op {
			return "types_from=" + p.spell('r', word)
		}
		return ""
	case '!':
		return [...]string{"", "negated"}[word]
	case 'h':
		if word == 0 {
			return ""
		}
		return "by=" + p.spell('r', word)
	}
	return fmt.Sprint(word)
}

func variantName(v compiled.Variant) string {
	owner := v.Graph.Pattern
	if i := slices.Index(owner.Variants, v.Graph); i > 0 {
		return fmt.Sprintf("%s$%d", owner.Label(), i)
	}
	return owner.Label()
}
