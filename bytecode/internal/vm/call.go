package vm

import (
	"fmt"

	"github.com/mlirrewrite/mlir-rewrite/bytecode/internal/code"
	"github.com/mlirrewrite/mlir-rewrite/internal/edit"
	"github.com/mlirrewrite/mlir-rewrite/internal/native"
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
	return ok != (in[2] == 1), uint32(6 + len(args) + len(results))
}

// callNative runs a Call, and returns its length.
func (m *Machine) callNative(in []uint32) (length int, err error) {
	n := m.program.Natives[in[1]]
	args, rest := list(in[2:], 1)
	results, _ := list(rest, 1)
	ok, err := m.invoke(n, &m.builder, args, results)
	if err == nil && !ok {
		if err = fmt.Errorf("%s failed", n.Mention()); m.call.Reason() != "" {
			err = fmt.Errorf("%w: %s", err, m.call.Reason())
		}
	}
	return 4 + len(args) + len(results), err
}

func (m *Machine) invoke(n *native.Native, b *edit.Builder, args, results []code.Reg) (bool, error) {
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
