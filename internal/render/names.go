package render

import (
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

const unknownType = "<<unknown type>>"

// UnknownValue is written for a value that is no longer in the module, which only IR that is not valid can use.
const UnknownValue = "<<UNKNOWN SSA VALUE>>"

// freshNames holds the names that mlir-opt would give, by value and block ID.
type freshNames struct {
	values []valueName
	labels []uint32
	words  []string
}

type valueName struct {
	// key holds a nameKind in its low bits, and above them the number, or the index in words.
	key uint32
	// member is 0 for a value with a name of its own, and else one more than its place in its group.
	member uint32
}

type nameKind uint32

const (
	unnamed  nameKind = iota
	numbered          // %3
	argument          // %arg3
	worded            // %cst

	kindBits = 2
)

func nameOf(kind nameKind, number uint32) valueName {
	return valueName{key: number<<kindBits | uint32(kind)}
}

// AppendNumbered appends a name such as %3.
func AppendNumbered(buf []byte, number uint32) []byte { return appendDecimal(append(buf, '%'), number) }

// appendDecimal writes the digits in place, where strconv would copy them.
func appendDecimal(buf []byte, number uint32) []byte {
	switch {
	case number < 10:
		return append(buf, '0'+byte(number))
	case number < 100:
		return append(buf, '0'+byte(number/10), '0'+byte(number%10))
	case number >= 1000:
		buf, number = appendDecimal(buf, number/1000), number%1000
	}
	return append(buf, '0'+byte(number/100), '0'+byte(number/10%10), '0'+byte(number%10))
}

func (n *freshNames) appendGroup(buf []byte, name valueName) []byte {
	number := name.key >> kindBits
	switch nameKind(name.key % (1 << kindBits)) {
	case numbered:
		return AppendNumbered(buf, number)
	case argument:
		return appendDecimal(append(buf, "%arg"...), number)
	case worded:
		return append(append(buf, '%'), n.words[number]...)
	}
	return append(buf, UnknownValue...)
}

func (n *freshNames) AppendValue(buf []byte, v store.Value) []byte {
	name := n.values[v.ID()]
	if name.member == 0 && nameKind(name.key%(1<<kindBits)) == numbered {
		return AppendNumbered(buf, name.key>>kindBits)
	}
	buf = n.appendGroup(buf, name)
	if name.member > 0 {
		buf = strconv.AppendUint(append(buf, '#'), uint64(name.member-1), 10)
	}
	return buf
}

func (n *freshNames) appendResults(buf []byte, op store.Op) []byte {
	names := n.values[op.Result(0).ID():][:op.NumResults()]
	if len(names) == 1 {
		return n.appendGroup(buf, names[0])
	}
	for i, name := range names {
		if name.member <= 1 {
			if i > 0 {
				buf = append(buf, ", "...)
			}
			buf = n.appendGroup(buf, name)
		} else if i+1 == len(names) || names[i+1].member <= 1 {
			buf = strconv.AppendUint(append(buf, ':'), uint64(name.member), 10)
		}
	}
	return buf
}

func (n *freshNames) AppendLabel(buf []byte, b store.Block) []byte {
	return appendDecimal(append(buf, "^bb"...), n.labels[b.ID()])
}

func (n *freshNames) shadow(arg, outer store.Value) { n.values[arg.ID()] = n.values[outer.ID()] }
