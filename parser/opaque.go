package parser

import (
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// An opaqueText is what can be told about an op from its tokens alone. It leaves out the regions that are read as such.
type opaqueText struct {
	names  []opaqueName // every %name, in order
	labels []opaqueName // every ^name
	// bound holds the names and labels that are plainly defined between its braces.
	bound map[string]bool

	// header is the number under which the names ahead of a region are in the name table, or 0 until the first region.
	// They are placeholders there, and candidates holds those.
	header     uint32
	candidates []store.Value
	sorted     int             // how many of the names have been made candidates or found outside
	arguments  map[string]bool // the candidates that a region uses
	// declared holds the names of outer values that look like declarations, and ambiguous those of them that a region uses.
	declared, ambiguous map[string]bool
}

// An opaqueName is a %name or ^name in the text of an opaque op.
type opaqueName struct {
	syntax.Operand
	// looksDeclared is set if it is written as an argument is: "%name: type" or "%name = value".
	looksDeclared bool
}

// readOpaque reads an op of unknown syntax. It has a use for each name of a value outside it, and its regions.
func (p *parser) readOpaque(f *frame, b store.Block) store.Op {
	text := &opaqueText{}
	p.scanOpaque(f, text)
	if text.header != 0 {
		p.names.closeRegion()
	}
	var later []mention
	for _, name := range text.names {
		if p.isOuter(name.Operand) {
			f.Add(name.Operand)
			if text.bound[name.Name] {
				add(&text.ambiguous, name.Name)
			}
		} else if !text.bound[name.Name] {
			later = append(later, mention{opaqueName: name, block: b, isArgument: text.arguments[name.Name]})
		}
	}
	for _, label := range text.labels {
		if !text.bound[label.Name] {
			f.Successors = append(f.Successors, p.blockNamed(label.Name, label.At))
		}
	}
	for range f.NumNames {
		f.AddResults(p.Ctx.Unknown)
	}
	f.Name, f.dict, f.operandTokens = f.kind.opaqueName(p.Ctx), p.Ctx.EmptyDict, len(f.Operands)
	op := p.finishOp(f, b, store.Opaque)
	for _, m := range later {
		m.op = op
		p.mentions = append(p.mentions, m)
	}
	for name := range text.declared {
		p.noteAmbiguous(op, name, store.MayBeArgument)
	}
	for name := range text.ambiguous {
		p.noteAmbiguous(op, name, store.MayBeOwn)
	}
	p.opaque = append(p.opaque, op)
	return op
}

func add(set *map[string]bool, name string) { put(set, name, true) }

// isOuter reports whether a name is that of a value which the op at hand could use.
func (p *parser) isOuter(name syntax.Operand) bool {
	v, region := p.names.find(name.At, len(name.Name))
	return v.Exists() && region >= p.scope().reach && member(v, name.Index).Exists()
}

// scanOpaque reads to the end of an opaque op: the first line end, outside brackets, that is followed by an op, a block
// label or the end of the region.
func (p *parser) scanOpaque(f *frame, text *opaqueText) {
	var open []int
	for {
		switch {
		case len(open) == 0 && p.atEndOfOpaque(f):
			p.checkEndIsClear(f)
			return
		case p.Peek() == '{' && p.holdsOps(p.Pos()):
			p.readOpaqueRegion(f, text)
		default:
			open = p.scanToken(f, text, open)
		}
	}
}

func (p *parser) atEndOfOpaque(f *frame) bool {
	if p.AtEnd() || p.Peek() == '}' {
		return true
	}
	if !p.atLineStart() {
		return false
	}
	if p.atNextStatement() {
		return true
	}
	// A line such as "else {" or "case 1: {" may start a further region of this op.
	line := strings.TrimRight(p.Text()[p.Pos():syntax.LineEnd(p.Text(), p.Pos())], " \t")
	mayGoOn := strings.Contains(line, "{") && (f.NumNames == 0 || len(f.Regions) > 0)
	return p.scope().takesBareNames && !mayGoOn && p.atBareName(f.start)
}

// scanBraces takes the braces that come next, and all between them, as text.
func (p *parser) scanBraces(f *frame, text *opaqueText) {
	for open := p.scanToken(f, text, nil); len(open) > 0; {
		open = p.scanToken(f, text, open)
	}
}

// scanToken notes the next token in text. open holds the offsets of the open brackets, and it returns what they are then.
func (p *parser) scanToken(f *frame, text *opaqueText, open []int) []int {
	const opening, closing = "([{", ")]}"
	var bracket byte
	if len(open) > 0 {
		bracket = p.Text()[open[len(open)-1]]
	}
	if bracket == '{' && (p.atLineStart() || p.Text()[p.End()-1] == '{') {
		p.noteBindings(text)
	}
	switch at, c := p.Pos(), p.Peek(); {
	case p.AtEnd():
		p.FailAtf(open[len(open)-1], "this '%c' in '%s' is never closed", bracket, f.Name.Text)
	case strings.IndexByte(opening, c) >= 0:
		open = append(open, at)
		p.Seek(at + 1)
	case strings.IndexByte(closing, c) >= 0:
		if bracket != opening[strings.IndexByte(closing, c)] {
			p.Failf("this '%c' in '%s' closes nothing, so where the op ends is in doubt", c, f.Name.Text)
		}
		open = open[:len(open)-1]
		p.Seek(at + 1)
	case c == '%' && p.atName():
		name := opaqueName{Operand: p.Operand()}
		name.looksDeclared = p.followsDeclaredName(open)
		text.names = append(text.names, name)
	case c == '^' && p.atName():
		text.labels = append(text.labels, opaqueName{Operand: syntax.Operand{At: at, Name: p.Sigiled('^', "a block's name")}})
	default:
		p.skipToken()
		if c == '!' || c == '#' {
			p.noteNamesIn(at, text)
		}
	}
	return open
}

// followsDeclaredName reports whether the name that has just been read is written as an argument is.
func (p *parser) followsDeclaredName(open []int) bool {
	switch {
	case p.Peek() != ':':
		return p.Peek() == '=' && !p.At("==")
	case p.Pos() == p.End():
		return true
	case len(open) == 0:
		return false // "%name : type" is how operands get their types
	}
	return !p.endsOperandList(open[len(open)-1])
}

// endsOperandList reports whether the text from a bracket on is "(%a, %b", whose types must follow together, or "(%a" after
// "ins" or "outs".
func (p *parser) endsOperandList(bracket int) bool {
	before, colon := p.Text()[:bracket], p.Pos()
	return strings.LastIndexByte(p.Text()[bracket:colon], ':') < 0 && p.lookAhead(func() bool {
		count := 0
		for p.Seek(bracket + 1); p.Peek() == '%' && p.atName(); p.AcceptByte(',') {
			p.Operand()
			count++
		}
		keyword := before[strings.LastIndexAny(before, " \t\r\n)}")+1:]
		return p.Pos() == colon && (count > 1 || keyword == "ins" || keyword == "outs")
	})
}

// noteNamesIn notes the names in the type or attribute that has been read from an offset on.
func (p *parser) noteNamesIn(start int, text *opaqueText) {
	body := p.Text()[start:p.End()]
	if strings.IndexByte(body, '%') < 0 {
		return
	}
	after := p.Scanner
	for at := range syntax.Mentions(body, "%") {
		p.Seek(start + at)
		text.names = append(text.names, opaqueName{Operand: p.Operand()})
	}
	p.Scanner = after
}

// noteBindings records the names that an op or a block label defines, if one starts here.
func (p *parser) noteBindings(text *opaqueText) {
	p.lookAhead(func() bool {
		read := p.boundResults
		if p.Peek() == '^' {
			read = p.boundByLabel
		}
		for _, name := range read() {
			add(&text.bound, name)
		}
		return true
	})
}

// checkEndIsClear refuses an op that stops after a token which promises more.
func (p *parser) checkEndIsClear(f *frame) {
	for _, last := range []string{",", "=", ":", "->"} {
		if strings.HasSuffix(p.Text()[:p.End()], last) {
			p.FailAtf(p.End()-len(last), "'%s' seems to go on after this '%s', so where it ends is in doubt; give its definition with --dialect",
				f.Name.Text, last)
		}
	}
}
