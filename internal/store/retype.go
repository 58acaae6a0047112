package store

import "slices"

// SetType changes the type of a result or an argument, and marks each op whose text may spell the old one.
func (e *Editor) SetType(v Value, t *Type) {
	if v.d.typ == t.id {
		return
	}
	v.d.typ = t.id
	if v.IsArgument() {
		e.argumentsChanged(v.Block())
	} else {
		e.changed(v.Definer(), Outdated)
	}
	for use := range v.Uses() {
		e.changed(use.User(), Outdated)
	}
}

// ArgsChanged reports whether an argument has been added, erased or given another type, so that Label is no longer true.
func (b Block) ArgsChanged() bool { return b.d.argsChanged }

func (e *Editor) argumentsChanged(b Block) {
	b.d.argsChanged = true
	e.blocksChanged(b.Region())
}

// InsertArg adds an argument at position i of a block that is in a region.
func (e *Editor) InsertArg(b Block, i int, t *Type) Value {
	added := e.m.Value(e.newValues([]*Type{t}, b.id|argumentBit))
	e.listArgs(b, slices.Insert(argumentsOf(b), i, argument{value: added}))
	return added
}

// EraseArg removes argument i, which is unused, of a block that is in a region. Its Block is then none.
func (e *Editor) EraseArg(b Block, i int) {
	b.Arg(i).d.owner = argumentBit
	e.listArgs(b, slices.Delete(argumentsOf(b), i, i+1))
}

type argument struct {
	value Value
	loc   *Attr
}

func argumentsOf(b Block) []argument {
	args := make([]argument, b.NumArgs())
	for i := range args {
		args[i] = argument{b.Arg(i), b.ArgLoc(i)}
	}
	return args
}

func (e *Editor) listArgs(b Block, args []argument) {
	b.d.numArgs = uint32(len(args))
	b.d.args = e.uses.take(&e.m.uses, b.d.numArgs)
	b.d.argsListed = true
	b.d.argLocs = 0
	for i, arg := range args {
		*e.m.uses.at(b.d.args + uint32(i)) = useData{value: arg.value.id}
		if arg.loc != nil {
			e.SetArgLoc(b, i, arg.loc)
		}
	}
	e.argumentsChanged(b)
}

// SetSuccessor makes successor i of op another block.
func (e *Editor) SetSuccessor(op Op, i int, b Block) {
	if op.Successor(i) != b {
		*e.m.lists.at(op.extra().successors + uint32(i)) = b.id
		e.rearranged = true
		e.changed(op, Outdated)
	}
}
