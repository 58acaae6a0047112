package tablegen

import (
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/mlirrewrite/mlir-rewrite/diag"
)

// A scope declares the variables of a body, a multiclass, a block or an operator such as !foreach.
type scope struct {
	// variables starts with the template parameters.
	variables  []variable
	parameters int
}

type variable struct {
	name string
	typ  *valueType // nil unless it is a template parameter
	init expr       // the default, or the value of a defvar
}

// A frame holds the variables of a scope for one evaluation.
type frame struct {
	scope *scope
	cells []cell
	outer *frame  // the enclosing scope
	self  *Record // whose fields are in reach
	base  int     // the position of the frame in self
}

// A cell is a variable or field, which is evaluated when it is first needed.
type cell struct {
	value Value
	state cellState
}

type cellState uint8

const (
	pending cellState = iota
	evaluating
	known
)

// begin marks the cell as being evaluated.
func (c *cell) begin(x expr, name string) {
	if c.state == evaluating {
		fail(x.span(), "the value of '%s' depends on itself", name)
	}
	c.state = evaluating
}

// An evaluator runs statements and makes records.
type evaluator struct {
	budget
	records *Records
	// instances finds an anonymous record by its class and arguments.
	instances map[string]*Record
	key       []byte
	// operands is a stack for the operands of operators.
	operands []Value
	// frames and cells belong to the records that are being resolved, innermost last.
	frames      stack[frame]
	cells       stack[cell]
	defsets     []*defset
	defining    *Record
	recordCount int
	nextNumber  int // for an anonymous name
}

func newEvaluator() *evaluator {
	return &evaluator{
		budget:    budget{left: baseAllowance},
		records:   &Records{byName: map[string]*Record{}, classes: map[string]*class{}},
		instances: map[string]*Record{},
	}
}

func (e *evaluator) eval(x expr, f *frame) Value {
	e.enter(x)
	v := x.eval(e, f)
	e.leave()
	return v
}

func (e *evaluator) newFrame(at diag.Span, s *scope, outer *frame) *frame {
	e.spend(at, 1+len(s.variables), valueCost)
	f := &frame{scope: s, cells: make([]cell, len(s.variables)), outer: outer}
	if outer != nil {
		f.self = outer.self
	}
	return f
}

// variable returns variable i of f.
func (e *evaluator) variable(f *frame, i int) Value {
	c := &f.cells[i]
	if c.state == known {
		return c.value
	}
	declared := &f.scope.variables[i]
	x, in := declared.init, f
	if f.base > 0 {
		if b := &f.self.body.bases[f.base]; i < len(b.args) && b.args[i] != nil {
			x, in = b.args[i], &f.self.frames[b.caller]
		}
	}
	c.begin(x, declared.name)
	v := e.eval(x, in)
	if declared.typ != nil {
		v = e.assign(x, v, declared.name, declared.typ)
	}
	*c = cell{v, known}
	return v
}

// field returns field i of r.
func (e *evaluator) field(r *Record, i int) Value {
	c := &r.values[i]
	if c.state != known {
		f := &r.body.fields[i]
		if f.init != nil {
			c.begin(f.init, f.name)
		}
		*c = cell{e.initialValue(f, &r.frames[f.base]), known}
	}
	return c.value
}

func (e *evaluator) initialValue(f *field, in *frame) Value {
	switch {
	case f.init != nil:
		return e.assign(f.init, e.eval(f.init, in), f.name, f.typ)
	case f.typ.kind == Bits:
		return e.assign(&constant{place: f.at}, Value{}, f.name, f.typ)
	}
	return Value{}
}

func (e *evaluator) anonymousName() string {
	for {
		name := "anonymous_" + strconv.Itoa(e.nextNumber)
		e.nextNumber++
		if e.records.byName[name] == nil {
			return name
		}
	}
}

// newRecord returns a record with no field evaluated yet.
func (e *evaluator) newRecord(name string, at diag.Span, b *body, outer *frame) *Record {
	if earlier := e.records.byName[name]; earlier != nil {
		panic(diag.Errorf(at, "'%s' is already defined", name).Note(earlier.Span, "it is first defined here"))
	}
	variables := 0
	for _, used := range b.bases {
		variables += len(used.scope.variables)
	}
	e.spend(at, 1, recordCost)
	e.spend(at, len(b.fields)+len(b.bases)+variables, valueCost)

	e.recordCount++
	r := &Record{Name: name, Span: at, id: e.recordCount, body: b, values: make([]cell, len(b.fields)), frames: e.frames.push(len(b.bases))}
	cells := e.cells.push(variables)
	for i, used := range b.bases {
		count := len(used.scope.variables)
		r.frames[i] = frame{scope: used.scope, cells: cells[:count], self: r, base: i}
		cells = cells[count:]
	}
	r.frames[0].outer = outer
	e.records.byName[name] = r
	return r
}

// resolve evaluates every field of r and runs its checks.
func (e *evaluator) resolve(r *Record) {
	for i := range r.values {
		e.field(r, i)
	}
	for _, c := range r.body.checks {
		c.run(e, &r.frames[c.base], nil)
	}
	for i := range r.frames {
		e.cells.pop(len(r.frames[i].cells))
	}
	e.frames.pop(len(r.frames))
	r.frames = nil
	e.records.Defs = append(e.records.Defs, r)
	for _, super := range r.body.supers {
		if n := len(super.defs); n == 0 || super.defs[n-1] != r { // two paths may lead to a class
			super.defs = append(super.defs, r)
		}
	}
}

// An instantiation is `Class<arguments>` as a value.
type instantiation struct{ parent }

func (x *instantiation) eval(e *evaluator, f *frame) Value {
	b := x.class.body
	mark := len(e.operands)
	for i, arg := range x.args {
		var v Value
		if arg != nil {
			parameter := &b.scope().variables[i]
			v = e.assign(arg, e.eval(arg, f), parameter.name, parameter.typ)
		}
		e.operands = append(e.operands, v)
	}
	args := e.operands[mark:]
	e.operands = e.operands[:mark]
	if i := slices.IndexFunc(args, Value.isStuck); i >= 0 {
		return args[i]
	}

	e.key = append(append(e.key[:0], x.class.name...), 0)
	for i, v := range args {
		if x.args[i] != nil {
			e.key = e.appendKey(binary.AppendUvarint(e.key, uint64(i)), x, v)
		}
	}
	if r := e.instances[string(e.key)]; r != nil {
		return defValue(r)
	}

	if len(x.args) != b.scope().parameters {
		fail(x.span(), "'%s' is used here before its template parameters are declared", x.class.name)
	}
	r := e.newRecord(e.anonymousName(), x.span(), x.class.instanceBody(x.place, &e.budget), nil)
	r.Anonymous = true
	e.instances[string(e.key)] = r
	for i, v := range args {
		if x.args[i] != nil {
			r.frames[1].cells[i] = cell{v, known}
		}
	}
	e.resolve(r)
	return defValue(r)
}

// appendKey appends bytes that only values equal to v give.
func (e *evaluator) appendKey(key []byte, x expr, v Value) []byte {
	e.enter(x)
	key = append(key, byte(v.kind))
	switch v.kind {
	case Bit, Int:
		key = binary.AppendVarint(key, v.number)
	case Def:
		key = binary.AppendUvarint(key, uint64(v.record.id))
	case String:
		key = e.appendTextKey(key, x, v.text)
	case Dag:
		key = e.appendTextKey(e.appendKey(key, x, defValue(v.record)), x, v.text)
		key = binary.AppendUvarint(key, uint64(len(v.names)))
		for _, name := range v.names {
			key = e.appendTextKey(key, x, name)
		}
		fallthrough
	case Bits, List:
		key = binary.AppendUvarint(key, uint64(len(v.items)))
		for _, item := range v.items {
			key = e.appendKey(key, x, item)
		}
	}
	e.leave()
	return key
}

func (e *evaluator) appendTextKey(key []byte, x expr, text string) []byte {
	e.spend(x.span(), len(text), 2)
	return append(binary.AppendUvarint(key, uint64(len(text))), text...)
}

// join returns a new slice of all the items.
func (e *evaluator) join(x expr, lists ...[]Value) []Value {
	for _, items := range lists {
		e.spend(x.span(), len(items), valueCost)
	}
	return slices.Concat(lists...)
}

// A stack hands out zeroed slices, and reuses their memory once they are popped.
type stack[T any] []T

func (s *stack[T]) push(n int) []T {
	used := len(*s)
	if used+n > cap(*s) {
		*s = make([]T, used, 2*(used+n)) // the slices in use keep the old memory
	}
	*s = (*s)[:used+n]
	return (*s)[used : used+n : used+n]
}

func (s *stack[T]) pop(n int) {
	rest := len(*s) - n
	clear((*s)[rest:])
	*s = (*s)[:rest]
}
