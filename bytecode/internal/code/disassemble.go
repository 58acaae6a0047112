package code

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// layouts holds each opcode's name and a letter for each operand: r for a register, u a cursor, n a number, l a label,
// o an op's name, s a string, t a type, a an attribute, f a native, v a variant, y the source of result types, ! a
// negation and h an optional register. Brackets hold the parts of each element of a counted list.
var layouts = [...]struct{ name, operands string }{
	Operand: {"operand", "rrn"}, AllOperands: {"all_operands", "rr"}, AllResults: {"all_results", "rr"},
	TypeOf: {"type_of", "rr"}, TypesOf: {"types_of", "rr"}, LoadType: {"load_type", "rt"}, LoadAttr: {"load_attr", "ra"},
	Slice: {"slice", "rrnn"}, FromEnd: {"from_end", "rrn"},
	ResultType: {"result_type", "rrn"}, Join: {"join", "r[r]"}, Freeze: {"freeze", "r"},

	IsName: {"is_name", "rol"}, IsType: {"is_type", "rtl"}, IsAttr: {"is_attr", "ral"}, IsKnown: {"is_known", "rl"},
	NumOperands: {"num_operands", "rnl"}, MinOperands: {"min_operands", "rnl"},
	NumResults: {"num_results", "rnl"}, MinResults: {"min_results", "rnl"}, NumRegions: {"num_regions", "rnl"},
	Same: {"same", "rrl"}, Definer: {"definer", "rrl"}, Result: {"result", "rrnl"},
	OperandDefiner: {"definer_of", "rrnl"}, IsResult: {"is_result", "rnrnl"},
	Cut: {"cut", "rn[r]l"}, ResultGroup: {"result_group", "rrnl"},
	Attr: {"attr", "rrsl"}, AttrType: {"attr_type", "rrl"}, Test: {"test", "f![r][r]l"}, NextUser: {"next_user", "rul"},

	FirstUse: {"first_use", "ur"}, SwitchName: {"switch_name", "r[on]l"}, SwitchType: {"switch_type", "r[tn]l"},
	SwitchAttr: {"switch_attr", "r[an]l"}, Accept: {"accept", "v"}, Reject: {"reject", ""},

	TakeResult: {"take_result", "rrnn"}, TakeGroup: {"take_group", "rrn"}, Create: {"create", "rony[r][sr][r]"},
	Replace: {"replace", "rh[r]"}, Erase: {"erase", "r"}, Call: {"call", "f[r][r]"}, Done: {"done", ""}, Return: {"return", "[r]"},
}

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
	for f, at := range p.Functions {
		headings[at] = "match " + f.String()
	}
	for i, v := range p.Accepted {
		headings[v.Rewrite] = fmt.Sprintf("rewrite %s, benefit %d", p.spell('v', uint32(i)), v.Graph.Pattern.Benefit)
	}

	out := bufio.NewWriter(w)
	for at := uint32(0); int(at) < len(p.Code) && len(p.Accepted) > 0; {
		if heading, ok := headings[at]; ok {
			_, _ = fmt.Fprintf(out, "%s:\n", heading) // Flush reports any error
		}
		layout := layouts[p.Code[at]]
		operands, next := p.decode(layout.operands, at+1)
		line := fmt.Sprintf("%6d  %-13s %s", at, layout.name, strings.Join(operands, " "))
		if site := p.SiteAt(at); site != nil {
			line += "  // " + site.Node.Span.Position().String()
		}
		_, _ = fmt.Fprintln(out, strings.TrimRight(line, " "))
		at = next
	}
	if p.Step != nil {
		_, _ = fmt.Fprintln(out, strings.TrimSpace("then "+p.Step.Name))
	}
	return out.Flush()
}

func (p *Program) decode(layout string, at uint32) (operands []string, next uint32) {
	for layout != "" {
		letter, word := layout[0], p.Code[at]
		layout, at = layout[1:], at+1
		if letter != '[' {
			if text := p.spell(letter, word); text != "" {
				operands = append(operands, text)
			}
			continue
		}
		var element string
		element, layout, _ = strings.Cut(layout, "]")
		elements := make([]string, word)
		for i := range elements {
			var parts []string
			parts, at = p.decode(element, at)
			elements[i] = strings.Join(parts, ": ")
		}
		operands = append(operands, "("+strings.Join(elements, ", ")+")")
	}
	return operands, at
}

func (p *Program) spell(letter byte, word uint32) string {
	switch letter {
	case 'r':
		return [NumKinds]string{"", "a", "t", "ts", "v", "vs", "o", "os", "r", "b"}[KindOf(word)] + fmt.Sprint(Index(word))
	case 'u':
		return fmt.Sprint("u", word)
	case 'l':
		return fmt.Sprint("else ", word)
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
	case '!', 'h':
		if word == 0 {
			return ""
		} else if letter == '!' {
			return "negated"
		}
		return "heir=" + p.spell('r', word)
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
