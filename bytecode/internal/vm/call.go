package vm

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
	"github.com/mlirrewrite/mlir-rewrite/internal/pattern"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// test runs the Test at pc, and returns its outcome and its length.
func (m *Machine) test(pc uint32) (holds bool, length uint32) {
	in := m.program.Code[pc:]
	args, rest := list(in[3:], 1)
	results, _ := list(rest, 1)
	ok, err := m.invoke(m.program.Natives[in[1]], nil, args, results)
	if err != nil {
		m.err = m.fault(pc, err)
	}
	length = uint32(6 + len(args) + len(results))
	if !ok && m.call.Undecided() {
		m.call.Warn(m.program.SiteAt(pc).Node.Span, m.root)
		return false, length
	}
	return ok != (in[2] == 1), length
}

// callNative runs a Call, and returns its length.
func (m *Machine) callNative(in []uint32) (length int, err error) {
	n := m.program.Natives[in[1]]
	args, rest := list(in[2:], 1)
	results, _ := list(rest, 1)
	ok, err := m.invoke(n, m.builder, args, results)
	if err == nil && !ok {
		if err = fmt.Errorf("%s failed", n.Mention()); m.call.Reason() != "" {
			err = fmt.Errorf("%w: %s", err, m.call.Reason())
		}
	}
	return 4 + len(args) + len(results), err
}

// readView answers "xs[i]" and "size(xs)" for a range that is still a view of the IR, and reports whether it did.
// The native would be given a copy, which makes many matches of one long list quadratic.
func (m *Machine) readView(n *native.Native, args, results []code.Reg) bool {
	if len(args) == 0 || code.KindOf(args[0]) != pattern.ValueRange || n.Section != native.Anywhere {
		return false
	}
	values := &m.valueRanges[code.Index(args[0])]
	switch {
	case !values.isView:
	case n.Name == "size":
		m.attrs[code.Index(results[0])] = m.module.Int(m.module.I64, int64(values.len()))
		return true
	case n.Name == pattern.Index:
		key := m.attrs[code.Index(args[1])]
		if !key.IsKind(store.IntegerAttr) || key.Big != nil {
			return false
		}
		i := key.Int
		if i < 0 {
			i += int64(values.len())
		}
		if 0 <= i && i < int64(values.len()) {
			m.values[code.Index(results[0])] = values.at(int(i))
			return true
		}
	}
	return false
}

func (m *Machine) invoke(n *native.Native, b *edit.Builder, args, results []code.Reg) (bool, error) {
	if m.readView(n, args, results) {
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
