package store

import "strings"

// A use does not record where its name is in the source, which would make it a quarter larger. In nearly every op with n
// operands, those are the last n names with a % in its text, in order. Any other op keeps a list of the offsets.

// longestCountedText keeps the search for those names cheap.
const longestCountedText = 256

// At returns the offset just after the % of the name that the source has for this operand, or 0 if it has none.
func (u Use) At() uint32 {
	op := u.User()
	if op.Has(Fresh|Implicit) || u.m.Binary != nil {
		return 0
	}
	if list := op.extra().operandOffsets; list != 0 {
		return *u.m.lists.at(list + uint32(u.Index()))
	}
	text := u.m.Text.Source.Text()[:op.d.span.End]
	at := int(op.d.span.Start)
	for range strings.Count(text[at:], "%") - op.NumOperands() + u.Index() + 1 {
		at += strings.IndexByte(text[at:], '%') + 1
	}
	return uint32(at)
}

// keepOffsets stores the offsets of a parsed op's operands, unless At can find them in its text.
func (e *Editor) keepOffsets(op Op, operands []Mention) {
	if len(operands) == 0 || op.extra().operandOffsets == 0 && canBeCounted(op, operands) {
		return
	}
	list := e.lists.take(&e.m.lists, uint32(len(operands)))
	for i, operand := range operands {
		*e.m.lists.at(list + uint32(i)) = operand.At
	}
	e.extraOf(op).operandOffsets = list
}

func canBeCounted(op Op, operands []Mention) bool {
	span, text := op.d.span, op.m.Text.Source.Text()
	last := span.Start
	for _, operand := range operands {
		if operand.At <= last || operand.At > span.End || text[operand.At-1] != '%' {
			return false
		}
		last = operand.At
	}
	return span.End-span.Start <= longestCountedText && strings.Count(text[operands[0].At-1:span.End], "%") == len(operands)
}
