package compile

import (
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/compiled"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
)

// A path is the steps of one variant that the tree has yet to place. It ends in an Accept.
type path struct {
	steps   []step
	variant *pattern.Variant
}

// A slot is a handle that the code can get. Its load is put off until something needs the register, so that patterns
// which differ only in what they bind share their tests.
type slot struct {
	reg      code.Reg // 0 until it is loaded
	kind     pattern.Kind
	load     code.Opcode
	from     *slot
	operands []uint32 // those of the load after from
	// isView is set for a range that follows the IR, which a rewrite must freeze before it edits.
	isView bool
}

// A lowering turns one variant after another into code.
type lowering struct {
	*compiler
	variant   *compiled.Variant
	slots     []*slot // by node; nil until the node is bound
	registers [code.NumKinds]uint32
	steps     []step

	pending  []*pattern.Node // the ops, results and calls of the match that are yet to be lowered
	replaced []*pattern.Node // by the new op that is its whole replacement

	words    []uint32
	slotPool []slot
	wordPool []uint32
}

func (l *lowering) lower(index uint32) path {
	l.variant = &l.Accepted[index]
	graph := l.variant.Graph
	l.slots = append(l.slots[:0], make([]*slot, graph.Len())...)
	l.registers, l.steps, l.slotPool = [code.NumKinds]uint32{}, l.steps[:0], l.slotPool[:0]

	l.lowerMatch()
	l.emit(code.Accept, index)
	l.variant.Ops = l.matchedRegisters()
	match := slices.Clone(l.steps)

	l.steps = l.steps[:0]
	l.lowerRewrite()
	l.variant.Rewrite = l.out.here()
	l.out.steps(l.steps, rejection)

	for kind, count := range l.registers {
		l.Registers[kind] = max(l.Registers[kind], count)
	}
	return path{match, graph}
}

// matchedRegisters returns the registers that hold the ops of the match, with the root first.
func (l *lowering) matchedRegisters() (registers []code.Reg) {
	graph := l.variant.Graph
	if graph.Root != nil {
		registers = append(registers, l.regOf(graph.Root))
	}
	for _, n := range graph.Match {
		if s := l.slots[n.ID]; s != nil && n != graph.Root && (n.Kind == pattern.Op || n.IsGatheredOps()) {
			registers = append(registers, s.reg)
		}
	}
	return registers
}

func (l *lowering) emit(words ...uint32) { l.steps = append(l.steps, step{words: l.keep(words)}) }

// keep copies words to memory that many steps share.
func (l *lowering) keep(words []uint32) []uint32 {
	if cap(l.wordPool)-len(l.wordPool) < len(words) {
		l.wordPool = make([]uint32, 0, max(len(words), 1024))
	}
	start := len(l.wordPool)
	l.wordPool = append(l.wordPool, words...)
	return l.wordPool[start:]
}

// emitFor emits an instruction whose faults are reported at n.
func (l *lowering) emitFor(n *pattern.Node, words ...uint32) {
	l.steps = append(l.steps, l.stepFor(n, words...))
}

func (l *lowering) stepFor(n *pattern.Node, words ...uint32) step {
	return step{words: l.keep(words), node: n, owner: l.variant.Graph.Pattern}
}

func (l *lowering) newSlot(s slot) *slot {
	if len(l.slotPool) == cap(l.slotPool) {
		l.slotPool = make([]slot, 0, 2*cap(l.slotPool)+32)
	}
	l.slotPool = append(l.slotPool, s)
	return &l.slotPool[len(l.slotPool)-1]
}

func (l *lowering) newReg(kind pattern.Kind) code.Reg {
	l.registers[kind]++
	return code.NewReg(kind, l.registers[kind]-1)
}

func (l *lowering) newCursor() uint32 { return code.Index(l.newReg(pattern.None)) }

// output returns a slot that the next instruction fills.
func (l *lowering) output(kind pattern.Kind) *slot {
	return l.newSlot(slot{reg: l.newReg(kind), kind: kind})
}

func (l *lowering) lazily(kind pattern.Kind, load code.Opcode, from *slot, operands ...uint32) *slot {
	return l.newSlot(slot{kind: kind, load: load, from: from, operands: l.keep(operands), isView: kind == pattern.ValueRange})
}

func (l *lowering) typeOf(values *slot) *slot {
	if values.kind == pattern.ValueRange {
		return l.lazily(pattern.TypeRange, code.TypesOf, values)
	}
	return l.lazily(pattern.Type, code.TypeOf, values)
}

// reg returns the register of a slot, after loading it if need be.
func (l *lowering) reg(s *slot) code.Reg {
	if s.reg != 0 {
		return s.reg
	}
	words := append(make([]uint32, 0, 5), s.load, 0)
	if s.from != nil {
		words = append(words, l.reg(s.from))
	}
	s.reg = l.newReg(s.kind)
	words[1] = s.reg
	l.emit(append(words, s.operands...)...)
	return s.reg
}

// has reports whether a node's value is known at this point.
func (l *lowering) has(n *pattern.Node) bool { return l.slots[n.ID] != nil || n.IsLiteral }

func (l *lowering) slotOf(n *pattern.Node) *slot {
	switch {
	case l.slots[n.ID] != nil:
	case n.IsLiteral:
		l.slots[n.ID] = l.constant(n)
	default:
		l.report(fault{l.variant.Graph.Pattern, n.Span}, diag.Errorf(n.Span, "nothing gives this %s a value", n.Kind))
		l.slots[n.ID] = l.output(n.Kind)
	}
	return l.slots[n.ID]
}

func (l *lowering) regOf(n *pattern.Node) code.Reg { return l.reg(l.slotOf(n)) }

// appendRegs appends a counted list of the nodes' registers.
func (l *lowering) appendRegs(words []uint32, nodes []*pattern.Node) []uint32 {
	words = append(words, uint32(len(nodes)))
	for _, n := range nodes {
		words = append(words, l.regOf(n))
	}
	return words
}

// constant returns the value of a literal.
func (l *lowering) constant(n *pattern.Node) *slot {
	switch n.Kind {
	case pattern.Attr:
		return l.lazily(n.Kind, code.LoadAttr, nil, l.literal(n.Kind, n.Literals[0], n.Span))
	case pattern.Type:
		return l.lazily(n.Kind, code.LoadType, nil, l.literal(n.Kind, n.Literals[0], n.Span))
	}
	joined := l.output(n.Kind)
	words := []uint32{code.Join, joined.reg, uint32(len(n.Literals))}
	for _, text := range n.Literals {
		words = append(words, l.reg(l.lazily(pattern.Type, code.LoadType, nil, l.literal(pattern.Type, text, n.Span))))
	}
	l.emitFor(n, words...)
	return joined
}

// join returns the range that a Range node makes.
func (l *lowering) join(n *pattern.Node) *slot {
	joined := l.output(n.Kind)
	l.emitFor(n, l.appendRegs([]uint32{code.Join, joined.reg}, n.Args)...)
	return joined
}

// emitCall appends the arguments and results of a call to the start of its instruction, and returns the results.
func (l *lowering) emitCall(call *pattern.Node, words []uint32) []*slot {
	words = append(l.appendRegs(words, call.Args), uint32(len(call.Native.Results)))
	results := make([]*slot, len(call.Native.Results))
	for i, kind := range call.Native.Results {
		results[i] = l.output(kind)
		words = append(words, results[i].reg)
	}
	l.emitFor(call, words...)
	return results
}

// index narrows the number of a result. No op has so many that the cap could name one.
func index(n *pattern.Node) uint32 { return uint32(min(n.Index, 1<<31-1)) }

func flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
