package driver

import (
	"cmp"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/phrase"
	"github.com/mlirrewrite/mlir-rewrite/internal/verify"
)

// A notedFault is a fault that was there between two steps, with the edit that was nearest to it then.
type notedFault struct {
	op      store.Op
	message string
	origin  store.Origin
}

// NoteFault records the first fault that earlier steps have left, before the current one overwrites the origins around it.
// That is no error yet, since a later step may mend it.
func (r *Run) NoteFault() {
	if !r.Changed {
		return
	}
	if fault := r.firstFault(); fault != nil {
		r.notedFaults = append(r.notedFaults, notedFault{fault.Op, fault.Error.Message, r.nearestEdit(fault)})
	}
}

func (r *Run) firstFault() *verify.Fault {
	if fault := outdatedOpaqueOp(r.Module); fault != nil {
		return fault
	}
	return verify.Edits(r.Context, r.Module, r.Workers)
}

// originsOf returns the edit that a fault is blamed on, and an earlier one that may share the blame.
func (r *Run) originsOf(fault *verify.Fault) (origin, earlier store.Origin) {
	for _, noted := range r.notedFaults {
		if noted.op == fault.Op && noted.message == fault.Error.Message {
			return noted.origin, store.Origin{}
		}
	}
	return r.nearestEdit(fault), r.earlier[fault.Op]
}

func (r *Run) causeOf(origin store.Origin) Cause {
	return r.steps[origin.Step-1].Cause(origin.Statement)
}

// Verify checks the module after the last step, and blames a fault on the edit of this run that is nearest to it.
// name gives the name for an index of Report.Counts.
func (r *Run) Verify(name func(int) string) error {
	fault := r.firstFault()
	if fault == nil {
		return r.Context.Err()
	}
	err := fault.Error
	origin, earlier := r.originsOf(fault)
	if origin.Step == 0 {
		err.Message = "after rewriting, " + err.Message
		return err.Note(diag.Span{}, "the patterns that fired: %s", cmp.Or(phrase.List(r.fired(), name), "none"))
	}
	cause := r.causeOf(origin)
	names := cause.Name
	if earlier.Step != 0 {
		first := r.causeOf(earlier)
		names = first.Name + " and " + cause.Name
		err = first.note(err)
	}
	err.Message = "after " + names + ", " + err.Message
	if !cause.Removes || fault.Op.Has(store.Fresh|store.Opaque) {
		return cause.note(err)
	}
	// The op is as the user wrote it, so the statement that took something from it is what needs fixing.
	blamed := diag.Errorf(cause.Span, "%s", err.Message).Note(err.Span, "the fault is in this '%s'", fault.Op.Name().Text)
	blamed.Notes = append(blamed.Notes, err.Notes...)
	return blamed
}

func (c Cause) note(err *diag.Error) *diag.Error {
	if c.Span == (diag.Span{}) {
		return err
	}
	return err.Note(c.Span, "%s made its edit here", c.Name)
}

func outdatedOpaqueOp(m *store.Module) *verify.Fault {
	for _, op := range m.OpaqueOps {
		if !op.Erased() && op.Has(store.Outdated) {
			return &verify.Fault{Op: op, Error: diag.Errorf(op.Place(),
				"the types or attributes of '%s' have changed, but its syntax is unknown; %s", op.Name().Text, edit.OpaqueAdvice(op))}
		}
	}
	return nil
}

// nearestEdit returns the last edit of the faulty op or, if it has had none, of an op close to it. It may be the zero Origin.
func (r *Run) nearestEdit(fault *verify.Fault) store.Origin {
	var nearestFirst []store.Origin
	add := func(ops ...store.Op) {
		for _, op := range ops {
			if op.Exists() {
				nearestFirst = append(nearestFirst, *r.origins.At(op))
			}
		}
	}
	add(fault.Op, fault.Related)
	for _, entry := range fault.Op.Attrs().Entries {
		if entry.Value.Kind == store.SymbolRefAttr {
			nearestFirst = append(nearestFirst, r.erasedSymbols[entry.Value.Text])
		}
	}
	// The loss of a terminator is recorded on the op around its block, and a terminator may no longer suit that op.
	add(fault.Op.Parent(), fault.Op.Next(), fault.Op.Prev())
	for _, v := range fault.Op.Operands().All() {
		add(v.Definer())
	}
	for nested := range fault.Op.Walk() {
		add(nested)
	}
	return cmp.Or(nearestFirst...)
}

// fired returns the indexes of the counts that are not 0.
func (r *Run) fired() (indexes []int) {
	for i, count := range r.Counts {
		if count > 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
