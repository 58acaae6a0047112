package edit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"sync"

	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// Tables keeps track of the functions that the patterns of one run add to symbol tables.
//
// Workers rewrite the ops of a shared table at once, each op as a unit with a number. A unit that needs a function which
// has been added gets it straight away. One that needs a new function first waits for the units before it to finish. So the
// names and the order of new functions are those that one worker would give.
type Tables struct {
	lock     sync.Mutex
	tables   map[store.Op]*table
	outlined map[store.Op]bool
	pending  []pending

	finished []bool // by unit
	turn     int    // the first unit that has not finished
	advanced *sync.Cond
}

// A pending function is yet to be put into its table, which other workers were reading.
type pending struct{ table, function store.Op }

type table struct {
	op store.Op
	// shared holds each symbol while workers share the table, and is otherwise nil.
	shared   map[string]symbol
	byBody   map[bodyKey]symbol
	suffixes map[string]int // the first that may be free, for each name
}

// A bodyKey is the name that an outlined function was asked to have, and the key of its body.
type bodyKey struct{ name, code string }

// A symbol is what one worker may know of an op while another edits it.
type symbol struct {
	op        store.Op
	name      string
	signature *store.Type // nil unless it is a func.func
}

func symbolOf(op store.Op) symbol {
	s := symbol{op: op}
	if name := op.Attr(store.SymbolName); name != nil {
		s.name = name.Text
	}
	if op.Has(store.Opaque) {
		s.name = op.FirstMention()
	}
	if t := op.Attr(functionType); op.Is(funcOp) && t.IsKind(store.TypeAttr) {
		s.signature = t.Value
	}
	return s
}

// NewTables returns tables to which nothing has been added.
func NewTables() *Tables {
	t := &Tables{tables: map[store.Op]*table{}, outlined: map[store.Op]bool{}}
	t.advanced = sync.NewCond(&t.lock)
	return t
}

// Start is called before workers take the units, which they do in order.
func (t *Tables) Start(units []store.Op) {
	t.finished, t.turn = make([]bool, len(units)), 0
	for _, unit := range units {
		if parent := unit.Parent(); parent.Exists() && t.table(parent).shared == nil {
			t.table(parent).share()
		}
	}
}

// Finish is called once for each unit that a worker took.
func (t *Tables) Finish(unit int) {
	t.lock.Lock()
	defer t.lock.Unlock()
	t.finished[unit] = true
	for t.turn < len(t.finished) && t.finished[t.turn] {
		t.turn++
	}
	t.advanced.Broadcast()
}

// Stop is called once the workers are done. It puts the pending functions into their tables, and returns them.
func (t *Tables) Stop(editor *store.Editor) (functions []store.Op) {
	for _, table := range t.tables {
		table.shared = nil
	}
	for _, p := range t.pending {
		editor.Insert(p.function, new(Builder).BeforeTerminator(p.table.Region(0).Entry()))
		functions = append(functions, p.function)
	}
	t.pending = nil
	return functions
}

func (t *Tables) table(op store.Op) *table {
	if t.tables[op] == nil {
		t.tables[op] = &table{op: op, byBody: map[bodyKey]symbol{}, suffixes: map[string]int{}}
	}
	return t.tables[op]
}

func (t *table) share() {
	maps.DeleteFunc(t.byBody, func(_ bodyKey, s symbol) bool { return !t.stillHas(s) })
	t.shared = map[string]symbol{}
	for op := range t.op.Region(0).Entry().Ops() {
		if s := symbolOf(op); !op.Has(store.Opaque) || !t.shared[s.name].op.Exists() {
			t.shared[s.name] = s
		}
	}
}

// stillHas reports whether no pattern or step has erased or changed a function. None can while the table is shared.
func (t *table) stillHas(s symbol) bool {
	return s.op.Exists() && (t.shared != nil || t.find(s.name) == s)
}

// find returns the zero symbol if the name is free.
func (t *table) find(name string) symbol {
	if t.shared != nil {
		return t.shared[name]
	}
	if op := cmp.Or(t.op.Symbol(name), t.op.OpaqueSymbol(name)); op.Exists() {
		return symbolOf(op)
	}
	return symbol{}
}

// freeName returns the first of name, name_0, name_1 and so on that no symbol has.
func (t *table) freeName(name string) string {
	free := name
	for t.find(free).op.Exists() {
		free = fmt.Sprintf("%s_%d", name, t.suffixes[name])
		t.suffixes[name]++
	}
	return free
}

// Functions adds functions for one unit.
type Functions struct {
	all  *Tables
	unit int
}

// Of returns the means for a unit to add functions.
func (t *Tables) Of(unit int) *Functions { return &Functions{t, unit} }

// SetFunctions says which run the builder adds functions for. Without it, the builder is a run of its own.
func (b *Builder) SetFunctions(f *Functions) { b.functions = f }

// findOrAdd returns what find gives in the nearest symbol table, which may be from itself.
// If that is the zero symbol, it adds the function that build returns.
func (b *Builder) findOrAdd(from store.Op, find func(*table) symbol, build func(*table) store.Op) (symbol, error) {
	if b.functions == nil {
		b.functions = NewTables().Of(0)
	}
	f, tableOp := b.functions, from.NearestSymbolTable()
	f.all.lock.Lock()
	defer f.all.lock.Unlock()
	t := f.all.table(tableOp)
	if t.shared == nil && (!tableOp.Exists() || tableOp.NumRegions() == 0 || tableOp.Region(0).IsEmpty()) {
		return symbol{}, errors.New("there is no symbol table with a block to put the function into")
	}
	for !find(t).op.Exists() && t.shared != nil && f.all.turn < f.unit {
		f.all.advanced.Wait()
	}
	if found := find(t); found.op.Exists() {
		return found, nil
	}
	added := symbolOf(build(t))
	if t.shared == nil {
		b.editor.Insert(added.op, b.BeforeTerminator(tableOp.Region(0).Entry()))
	} else {
		t.shared[added.name] = added
		f.all.pending = append(f.all.pending, pending{tableOp, added.op})
	}
	return added, nil
}

// IsOutlined reports whether op is inside a function that Outline has made. f may be nil.
func (f *Functions) IsOutlined(op store.Op) bool {
	if f == nil {
		return false
	}
	f.all.lock.Lock()
	defer f.all.lock.Unlock()
	for op = op.Parent(); op.Exists(); op = op.Parent() {
		if f.all.outlined[op] {
			return true
		}
	}
	return false
}
