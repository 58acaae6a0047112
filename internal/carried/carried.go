// Package carried keeps StableHLO and CHLO as a file has them, where nothing says that its reader knows our revision.
//
// mlir-opt lacks both dialects, and their ops have changed over time. To such a reader a generic op is the same only if
// it stays generic, with each attribute where it was and spelled as it was. Patterns still see the ops as defined.
package carried

import (
	"sync"
	"sync/atomic"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A Record holds what one module carries. It stands in for the dialects of that module's context.
type Record struct {
	syntax.Dialects
	sawCustom, sawGeneric atomic.Bool

	// Only reading changes these. Their keys are where the ops start in the source.
	lock    sync.Mutex
	written map[uint32]Written
	misfits map[uint32]bool
}

// Written is how the source has the attributes of an op in generic syntax.
type Written struct {
	// Props is what stood in <...>, or nil, and Attrs what stood in {...}.
	Props, Attrs *store.Attr
	// Meaning is the dictionary that the op was given.
	Meaning *store.Attr
}

// New returns an empty record.
func New(dialects syntax.Dialects) *Record {
	return &Record{Dialects: dialects, written: map[uint32]Written{}, misfits: map[uint32]bool{}}
}

// Of returns the record of a context's module, or nil if it carries nothing.
func Of(ctx *store.Context) *Record {
	r, _ := ctx.Dialects.(*Record)
	return r
}

// For returns the record that covers a dialect in a context. It is nil if the dialect is never carried there.
func For(ctx *store.Context, dialect string) *Record {
	if r := Of(ctx); r != nil && r.covers(dialect) {
		return r
	}
	return nil
}

// covers leaves out a dialect whose definitions the user has loaded.
func (r *Record) covers(dialect string) bool {
	if dialect != "stablehlo" && dialect != "chlo" && dialect != "sdy" {
		return false
	}
	return r.Defs() == ods.Builtin() || r.Defs().Op(dialect+".constant") == ods.Builtin().Op(dialect+".constant")
}

// Op returns an op's hooks, which write custom syntax only where that is known to be welcome.
func (r *Record) Op(name string) *syntax.Op {
	own := r.Dialects.Op(name)
	if !r.covers(ods.DialectOf(name)) {
		return own
	}
	hooks := *own
	if own.Parse != nil {
		hooks.Parse = func(reader *syntax.Reader, s *syntax.State) {
			raise(&r.sawCustom)
			own.Parse(reader, s)
		}
	}
	hooks.Fits = func(op store.Op) bool { return !r.keeps(op) && (own.Fits == nil || own.Fits(op)) }
	hooks.FitsBySignature = false
	if own.Names != nil {
		hooks.Names = func(op store.Op, name func(store.Value, string)) {
			if hooks.Fits(op) {
				own.Names(op, name)
			}
		}
	}
	return &hooks
}

// raise spares the workers a write to shared memory for each op.
func raise(flag *atomic.Bool) {
	if !flag.Load() {
		flag.Store(true)
	}
}

// SawCustom reports whether the source has an op of these dialects in custom syntax, so that its reader must know them.
func (r *Record) SawCustom() bool { return r.sawCustom.Load() }

// SawGeneric reports whether the source has a defined op of these dialects in generic syntax.
func (r *Record) SawGeneric() bool { return r.sawGeneric.Load() }

// NoteKnown records that whatever wrote a binary file knew these dialects, which tells as much as custom syntax does.
func (r *Record) NoteKnown() { raise(&r.sawCustom) }

// NoteGeneric records that an op is in generic syntax.
func (r *Record) NoteGeneric() { raise(&r.sawGeneric) }

// NoteWritten records the attributes of the op at an offset, where the printer would write them otherwise.
func (r *Record) NoteWritten(start int, written Written) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.written[uint32(start)] = written
}

// NoteMisfit records that an op does not fit its definition, and so is carried whatever else the source holds.
func (r *Record) NoteMisfit(op store.Op) { r.misfits[op.Span().Start] = true }

func isFromSource(op store.Op) bool { return op.Has(store.WrittenGeneric) && !op.Has(store.Fresh) }

// keeps reports whether an op must be in generic syntax.
func (r *Record) keeps(op store.Op) bool {
	return !r.SawCustom() || len(r.misfits) > 0 && isFromSource(op) && r.misfits[op.Span().Start]
}

// Exempts reports whether an op is carried as it was read, and so need not fit its definition. r may be nil.
func (r *Record) Exempts(op store.Op) bool {
	return r != nil && isFromSource(op) && !op.Has(store.Outdated) && r.keeps(op)
}

// WrittenOf returns the op's attributes as the source has them, if that is how they must be printed.
func WrittenOf(op store.Op) (Written, bool) {
	r := Of(op.Context())
	if r == nil || len(r.written) == 0 || !isFromSource(op) || !r.keeps(op) {
		return Written{}, false
	}
	written, found := r.written[op.Span().Start]
	return written, found && written.Meaning == op.Attrs()
}
