package vm

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// test runs the Test at pc, and reports whether it holds.
func (m *Machine) test(pc uint32) bool {
	in := m.program.Code[pc:]
	ok, err := m.invoke(m.program.Natives[in[1]], nil, code.List(in, 0), code.List(in, 1))
	if err != nil {
		m.err = m.fault(pc, err)
	}
	if !ok && m.call.Undecided() {
		m.undecided++
		m.whyUndecided = m.call.Reason()
		m.call.Warn(m.program.SiteAt(pc).Node.Span, m.root)
		return false
	}
	isNegated := in[2] == 1
	return ok != isNegated
}

// callNative runs a Call.
func (m *Machine) callNative(in []uint32) error {
	n := m.program.Natives[in[1]]
	copied := m.builder.Copied()
	ok, err := m.invoke(n, m.builder, code.List(in, 0), code.List(in, 1))
	m.work += m.builder.Copied() - copied
	switch {
	case ok || err != nil:
		return err
	case m.call.Reason() == "":
		return fmt.Errorf("%s failed", n.Mention())
	}
	return fmt.Errorf("%s failed: %s", n.Mention(), m.call.Reason())
}

// readRange answers "xs[i]" and "size(xs)" for a range, and reports whether it did. A call of the native would copy
// or check the whole range, which makes many reads of one long list quadratic.
func (m *Machine) readRange(n *native.Native, args, results []code.Reg) bool {
	if !n.IsRangeRead() || !code.KindOf(args[0]).IsRange() {
		return false
	}
	size := int64(m.size(args[0]))
	if n.Name != pattern.Index {
		m.attrs[code.Index(results[0])] = m.module.Int(m.module.I64, size)
		return true
	}
	key := m.attrs[code.Index(args[1])]
	if !key.IsKind(store.IntegerAttr) || key.Big != nil || key.Int < -size || key.Int >= size {
		return false
	}
	m.loadElement(results[0], args[0], int((key.Int+size)%size))
	return code.KindOf(results[0]) != pattern.Type || m.types[code.Index(results[0])] != m.module.Unknown
}

func (m *Machine) invoke(n *native.Native, b *edit.Builder, args, results []code.Reg) (bool, error) {
	if m.readRange(n, args, results) {
		return true, nil
	}
	m.call.Prepare(n, b)
	for i, r := range args {
		m.read(r, m.call.Arg(i))
	}
	ok, err := m.call.Invoke()
	if ok {
		for i, r := range results {
			m.write(r, m.call.Result(i))
		}
	}
	return ok, err
}
