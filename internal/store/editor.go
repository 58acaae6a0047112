package store

import "cmp"

// A Listener hears of edits as they happen.
type Listener interface {
	// Created is called for a new op, before it is in a block.
	Created(Op)
	// Derived is called for a new op that is a copy of from, or that replaces it or one of its results.
	Derived(op, from Op)
	// Inserted is called once a new or moved op is in its place.
	Inserted(Op)
	// Changed is called once an operand, an attribute or the blocks of an op have changed.
	Changed(Op)
	// Erasing is called while the op still has its operands, after the ops nested in it.
	Erasing(Op)
}

// An Origin names what made an edit: a step of a run, counted from 1, and a statement of that step.
type Origin struct{ Step, Statement uint32 }

// An Editor creates and changes IR for one goroutine.
type Editor struct {
	// Listener may be nil.
	Listener Listener
	// While Origin has a Step, it is written to Origins for each op that an edit touches.
	// That lets a fault which is found later be traced to its cause.
	Origin  Origin
	Origins *OpTable[Origin]

	m       *Module
	scope   Op   // see Module.Edit
	reading bool // see Module.Read
	// rearranged is set once an op or a block has been moved, or a block erased.
	rearranged bool
	// editedSymbols is set once an op directly in a symbol table has been added, changed or taken away.
	editedSymbols bool
	// vacated holds the spans of Module.Vacated. It is in pieces, since growing one list would leave much garbage.
	vacated [][]Span
	erased  []uint32 // the ops that await Recycle
	// lastEdited is the block of the last edit, or 0. The ops around it have ChangedInside already, up to the scope.
	lastEdited uint32

	ops     allocator[opData]
	extras  allocator[opExtra]
	uses    allocator[useData]
	values  allocator[valueData]
	blocks  allocator[blockData]
	regions allocator[regionData]
	lists   allocator[uint32]
}

// Edit returns an editor that writes to nothing outside scope until it is closed. A zero scope means the whole module.
func (m *Module) Edit(scope Op) *Editor {
	m.editorsLock.Lock()
	defer m.editorsLock.Unlock()
	var e *Editor
	if n := len(m.idle); n > 0 {
		e, m.idle = m.idle[n-1], m.idle[:n-1]
	} else {
		e = &Editor{m: m}
		m.editors = append(m.editors, e)
	}
	e.scope = scope
	return e
}

// Read returns an editor for a parser: what it builds counts as unchanged source.
func (m *Module) Read() *Editor {
	e := m.Edit(Op{})
	e.reading = true
	return e
}

// Close gives ChangedInside to the ops around an edited scope. A later Edit reuses the editor, with its unused ids.
func (e *Editor) Close() {
	e.Recycle()
	e.m.editorsLock.Lock()
	defer e.m.editorsLock.Unlock()
	if e.scope.Exists() && e.scope.Has(Edited) {
		e.touchInside(e.scope.Parent())
	}
	e.Listener = nil
	e.Origin, e.Origins = Origin{}, nil
	e.reading = false
	e.lastEdited = 0
	e.m.idle = append(e.m.idle, e)
}

// Module returns the module that is being edited.
func (e *Editor) Module() *Module { return e.m }

// An OpState describes an op that is yet to be created. Only Name is required.
type OpState struct {
	Name       *OpName
	Operands   []Value
	Types      []*Type // of the results
	Attrs      *Attr   // a dictionary
	Props      *Attr   // see Op.Props
	Loc        *Attr
	LocOf      Op       // gives the location if Loc is nil
	Regions    []Region // which belong to no op yet
	Successors []Block
	Span       Span // see Op.Place
}

// Create returns a new op that is in no block yet. It keeps none of the state's slices.
func (e *Editor) Create(s *OpState) Op {
	flags := Fresh
	if e.reading {
		flags = Implicit
	}
	op := e.newOp(s, s.Span, flags)
	d := op.d
	d.operands, d.numOperands = e.uses.take(&e.m.uses, uint32(len(s.Operands))), uint32(len(s.Operands))
	for i := range s.Operands {
		e.m.addUse(d.operands+uint32(i), op.id, s.Operands[i].id, s.Operands[i].d)
	}
	e.recordOrigin(op)
	if e.Listener != nil {
		e.Listener.Created(op)
	}
	return op
}

// newOp returns an op with all of the state but its operands.
func (e *Editor) newOp(s *OpState, span Span, flags Flags) Op {
	m := e.m
	op := m.Op(e.ops.take(&m.ops, 1))
	d := op.d
	*d = opData{} // a literal with fields would be put together on the stack, and copied
	d.name = s.Name.id
	d.span = span
	d.flags = flags
	d.generation = op.generation
	d.attrsOrExtra = m.EmptyDict.id
	if s.Attrs != nil {
		d.attrsOrExtra = s.Attrs.KeptID()
	}
	d.results, d.numResults = e.newValues(s.Types, op.id), uint32(len(s.Types))
	if len(s.Regions) > 0 || len(s.Successors) > 0 || s.Props != nil || s.Loc != nil || s.LocOf.HasLoc() {
		e.fillExtra(op, s)
	}
	return op
}

func (e *Editor) newValues(types []*Type, owner uint32) uint32 {
	first := e.values.take(&e.m.values, uint32(len(types)))
	for i, t := range types {
		*e.m.values.at(first + uint32(i)) = valueData{typ: t.id, owner: owner}
	}
	return first
}

func (e *Editor) fillExtra(op Op, s *OpState) {
	extra := e.extraOf(op)
	extra.props, extra.loc = s.Props.KeptID(), cmp.Or(s.Loc.KeptID(), s.LocOf.locID())
	extra.numRegions, extra.numSuccessors = uint32(len(s.Regions)), uint32(len(s.Successors))
	extra.regions, extra.successors = e.lists.take(&e.m.lists, extra.numRegions), e.lists.take(&e.m.lists, extra.numSuccessors)
	for i, region := range s.Regions {
		region.d.op = op.id
		*e.m.lists.at(extra.regions + uint32(i)) = region.id
	}
	for i, block := range s.Successors {
		*e.m.lists.at(extra.successors + uint32(i)) = block.id
	}
}

func (e *Editor) extraOf(op Op) *opExtra {
	if !op.Has(hasExtra) {
		id := e.extras.take(&e.m.extras, 1)
		loc, locStart := op.locFields()
		*e.m.extras.at(id) = opExtra{attrs: op.attrsID(), anchor: op.d.span.Start, loc: loc, locStart: locStart}
		op.d.attrsOrExtra = id
		op.d.flags |= hasExtra
	}
	return op.extra()
}

// NoteDerived tells the listener that a new op is a copy of from, or replaces it or one of its results.
func (e *Editor) NoteDerived(op, from Op) {
	if e.Listener != nil {
		e.Listener.Derived(op, from)
	}
}

func (e *Editor) changed(op Op, flags Flags) {
	e.touch(op, flags)
	if e.Listener != nil {
		e.Listener.Changed(op)
	}
}

// SetUse makes the operand another value, of which it becomes the newest use.
func (e *Editor) SetUse(use Use, v Value) {
	flags := OperandsChanged
	if use.Value().d.typ != v.d.typ {
		flags |= Outdated
	}
	use.unlink()
	use.link(v)
	e.changed(use.User(), flags)
}

// ReplaceUses moves every use of from to another value, newest first.
func (e *Editor) ReplaceUses(from, to Value) {
	for from != to && from.IsUsed() {
		e.SetUse(from.FirstUse(), to)
	}
}

// SetAttr sets a property or attribute, or removes it if value is nil.
func (e *Editor) SetAttr(op Op, name string, value *Attr) {
	if op.Attr(name) == value {
		return
	}
	isProperty := op.Props().Get(name) != nil
	if isProperty {
		op.extra().props = op.Props().With(name, value).KeptID()
	}
	if !isProperty || value == nil {
		attrs := &op.d.attrsOrExtra
		if op.Has(hasExtra) || *attrs&endsInLocAlias != 0 {
			attrs = &e.extraOf(op).attrs
		}
		*attrs = op.Attrs().With(name, value).KeptID()
	}
	if name == SymbolName {
		op.Block().indexSymbol(op)
	}
	e.changed(op, Outdated)
}

// Erase removes an op and all that is nested in it. The caller has made sure that nothing else uses its results.
// The op stays readable until Recycle.
func (e *Editor) Erase(op Op) {
	e.vacate(op)
	e.eraseTree(op)
}

func (e *Editor) eraseTree(op Op) {
	for i := op.NumRegions() - 1; i >= 0; i-- {
		for block := op.Region(i).Last(); block.Exists(); block = block.Prev() {
			for last := block.Last(); last.Exists(); last = block.Last() {
				if last.Has(Replacement) { // its span need not lie within that of op
					e.noteVacated(last.d.span)
				}
				e.eraseTree(last)
			}
		}
	}
	if e.Listener != nil {
		e.Listener.Erasing(op)
	}
	for i := range op.NumOperands() {
		op.Use(i).unlink()
	}
	op.unlink()
	op.d.flags |= erased
	e.erased = append(e.erased, op.id)
}

// Recycle lets new ops take the memory of those erased so far. Their handles go on reporting Erased.
func (e *Editor) Recycle() {
	for _, id := range e.erased {
		op := e.m.Op(id)
		// A generation must not wrap around, and results that are still used must stay for the verifier to report.
		if op.d.generation == ^uint16(0) || op.IsUsed() {
			continue
		}
		op.d.generation++
		e.ops.release(id, 1)
		e.uses.release(op.d.operands, op.d.numOperands)
		e.values.release(op.d.results, op.d.numResults)
		if op.Has(hasExtra) {
			e.extras.release(op.d.attrsOrExtra, 1)
		}
		for region := range op.Regions() {
			region.d.op = 0
		}
	}
	e.erased = e.erased[:0]
}
