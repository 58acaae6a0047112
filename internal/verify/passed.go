package verify

import (
	"unsafe"

	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/grow"
)

// passedChecks remembers the types and attributes that a constraint has accepted. Ops that differ as wholes still
// share most of those. Each check has one place, and with no places it remembers nothing.
type passedChecks []passedCheck

type passedCheck struct {
	constraint *ods.Constraint
	subject    uint32 // the id of a type or an attribute
	isType     bool
}

func newPassedChecks(m *store.Module) passedChecks { return make(passedChecks, cacheSize(m)) }

func cacheSize(m *store.Module) int {
	const opsPerEntry, most = 32, 4096
	if m.NoShortcuts {
		return 0
	}
	return min(m.OpLimit()/opsPerEntry, most)
}

func (p passedChecks) typeFits(c *ods.Constraint, t *store.Type) bool {
	return p.holds(passedCheck{c, t.ID(), true}, func() constraint.Truth { return constraint.OnType(c, t) })
}

func (p passedChecks) attrFits(c *ods.Constraint, a *store.Attr) bool {
	return p.holds(passedCheck{c, a.ID(), false}, func() constraint.Truth { return constraint.OnAttr(c, a) })
}

func (p passedChecks) holds(check passedCheck, evaluate func() constraint.Truth) bool {
	if len(p) == 0 {
		return evaluate() != constraint.False
	}
	place := &p[store.Slot(uint32(uintptr(unsafe.Pointer(check.constraint))), check.subject, len(p))]
	if *place != check && evaluate() == constraint.False {
		return false
	}
	*place = check
	return true
}

// passedOps remembers the ops that have passed their checks, since most repeat one that came before.
// Each hash has two entries, so that two common ops cannot keep driving each other out. With no entries it remembers nothing.
type passedOps [][2]passedOp

type passedOp struct {
	key opKey
	// passed is set once the definition's checks have passed.
	passed bool
	// hookPassedIn is the verifier's scope in which the hook last passed, or 0.
	hookPassedIn uint32
}

type opKey struct {
	store.Signature
	name uint32
}

func newPassedOps(m *store.Module) passedOps { return grow.Zeroed[[2]passedOp](cacheSize(m)) }

// like returns the entry for the ops with op's name and outline, or nil.
func (p passedOps) like(op store.Op) *passedOp {
	if len(p) == 0 || op.Def() == nil {
		return nil
	}
	key := opKey{name: op.NameID()}
	hash := op.Signature(&key.Signature)
	if hash == 0 {
		return nil
	}
	pair := &p[store.Slot(hash, key.name, len(p))]
	switch {
	case pair[0].key == key:
	case pair[1].key == key:
		return &pair[1]
	default:
		pair[1], pair[0] = pair[0], passedOp{key: key}
	}
	return &pair[0]
}
