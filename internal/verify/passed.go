package verify

import (
	"github.com/mlirrewrite/mlir-rewrite/internal/constraint"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// passedChecks remembers the types and attributes that a constraint has accepted. Ops that differ as wholes still
// share most of those.
type passedChecks map[passedCheck]struct{}

type passedCheck struct {
	constraint *ods.Constraint
	subject    uint64 // the id of a type, or that of an attribute in the upper half
}

func (p passedChecks) typeFits(c *ods.Constraint, t *store.Type) bool {
	return p.holds(passedCheck{c, uint64(t.ID())}, func() constraint.Truth { return constraint.OnType(c, t) })
}

func (p passedChecks) attrFits(c *ods.Constraint, a *store.Attr) bool {
	return p.holds(passedCheck{c, uint64(a.ID()) << 32}, func() constraint.Truth { return constraint.OnAttr(c, a) })
}

func (p passedChecks) holds(check passedCheck, evaluate func() constraint.Truth) bool {
	const mostRemembered = 1 << 14
	if _, ok := p[check]; ok {
		return true
	}
	if evaluate() == constraint.False {
		return false
	}
	if len(p) == mostRemembered {
		clear(p)
	}
	p[check] = struct{}{}
	return true
}
