package gpu

import (
	"errors"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// The first operand groups of gpu.launch and gpu.launch_func. Sizes take three groups each, for x, y and z.
const (
	dependenciesGroup = 0
	gridGroup         = 1
	blockGroup        = 4
	clusterGroup      = 7
	sharedMemoryGroup = 10
)

// The body of a gpu.launch starts with this many ids and sizes, and with clusters it has more.
const (
	numLaunchArgs  = 12
	numClusterArgs = 6
)

const sharedMemory = "dynamic_shared_memory_size"

// A level is "(%x, %y, %z) in (%width = %a, %height = %b, %depth = %c)".
type level struct {
	ids, sizes []syntax.Argument
	operands   []syntax.Operand
}

func readLevel(r *syntax.Reader) (l level) {
	at := r.Pos()
	r.Delimited("()", func() { l.ids = append(l.ids, r.ArgumentName()) })
	r.Expect("in")
	l.sizes, l.operands = r.Assignments()
	if len(l.ids) != 3 || len(l.sizes) != 3 {
		r.FailAtf(at, "expected 3 ids and 3 sizes, but found %d and %d", len(l.ids), len(l.sizes))
	}
	for i := range l.ids {
		l.ids[i].Type, l.sizes[i].Type = r.Ctx.Index, r.Ctx.Index
	}
	return l
}

// writeLevel takes the places of the first id and the first size among the body's arguments, and the first operand group.
func writeLevel(w *syntax.Writer, op store.Op, keyword string, ids, sizes, group int) {
	args := op.Region(0).Entry().Args()
	w.Text(" ", keyword)
	w.ValuesIn("()", args.Slice(ids, ids+3))
	w.Text(" in (")
	w.List(3, func(i int) {
		w.Value(args.At(sizes + i))
		w.Text(" = ")
		w.Value(op.OperandGroup(group + i).At(0))
	})
	w.Byte(')')
}

// launchSymbols returns the attributes that name the module and the function to outline the kernel into.
func launchSymbols() [2]string { return [2]string{"module", "function"} }

func parseLaunch(r *syntax.Reader, s *syntax.State) {
	token, dependencies := readAsync(r)
	var clusters level
	if r.Accept("clusters") {
		clusters = readLevel(r)
	}
	r.Expect("blocks")
	blocks := readLevel(r)
	r.Expect("threads")
	threads := readLevel(r)
	var shared []syntax.Operand
	if r.Accept(sharedMemory) {
		shared = r.OneOperand()
	}
	for _, name := range launchSymbols() {
		if r.Accept(name) {
			r.Expect("(")
			s.Set(name, r.Ctx.SymbolRef(r.SymbolName()))
			r.Expect(")")
		}
	}
	workgroup := readAttributions(r, "workgroup", false)
	private := readAttributions(r, "private", false)

	s.AddResults(token...)
	s.AddAs(r.Ctx.DialectType(tokenType), dependencies...)
	s.AddAs(r.Ctx.Index, slices.Concat(blocks.operands, threads.operands, clusters.operands)...)
	s.AddAs(r.Ctx.I32, shared...)
	perAxis := len(clusters.operands) / 3
	r.SetSegments(s, len(dependencies), 1, 1, 1, 1, 1, 1, perAxis, perAxis, perAxis, len(shared))
	s.Set(workgroupCount, r.Ctx.Int(r.Ctx.I64, int64(len(workgroup))))
	s.AddRegion(r.Region(slices.Concat(blocks.ids, threads.ids, blocks.sizes, threads.sizes, clusters.ids, clusters.sizes, workgroup, private)))
	r.AttrDict(s)
}

func printLaunch(w *syntax.Writer, op store.Op) {
	if dependencies := op.OperandGroup(dependenciesGroup); op.NumResults()+dependencies.Len() > 0 {
		w.Byte(' ')
		writeAsync(w, op.NumResults() > 0, dependencies)
	}
	if hasClusters(op) {
		writeLevel(w, op, "clusters", numLaunchArgs, numLaunchArgs+3, clusterGroup)
	}
	writeLevel(w, op, "blocks", 0, 6, gridGroup)
	writeLevel(w, op, "threads", 3, 9, blockGroup)
	if size := op.OperandGroup(sharedMemoryGroup); size.Len() > 0 {
		w.Text(" ", sharedMemory, " ")
		w.Values(size)
	}
	for _, name := range launchSymbols() {
		if symbol := op.Attr(name); symbol != nil {
			w.Text(" ", name, "(")
			w.SymbolName(symbol.Text)
			w.Byte(')')
		}
	}
	writeAttributions(w, op, numIndexArgs(op))
	common.WriteBody(w, op)
	w.AttrDict(op, ods.OperandSegmentSizes, workgroupCount, "module", "function")
}

func hasClusters(op store.Op) bool { return op.OperandGroup(clusterGroup).Len() > 0 }

func numIndexArgs(op store.Op) int {
	if hasClusters(op) {
		return numLaunchArgs + numClusterArgs
	}
	return numLaunchArgs
}

// fitsClusters reports whether the op has no cluster size or all three, with the type of the other sizes.
func fitsClusters(op store.Op) bool {
	for i := range 3 {
		size := op.OperandGroup(clusterGroup + i)
		if size.Len() != op.OperandGroup(clusterGroup).Len() || size.Len() > 0 && size.At(0).Type() != op.OperandGroup(gridGroup).At(0).Type() {
			return false
		}
	}
	return true
}

func fitsLaunch(op store.Op) bool {
	body, count := op.Region(0), numIndexArgs(op)
	return !body.IsEmpty() && fitsClusters(op) && fitsAttributions(op) && checkAttributions(op, count) == nil &&
		common.CheckIndexArgs(body.Entry().Args().Slice(0, count), count) == nil
}

func verifyLaunch(op store.Op) error {
	if op.Region(0).IsEmpty() {
		return nil
	}
	return checkAttributions(op, numLaunchArgs)
}

// parseSizeType takes the type of the sizes, the first cluster size, and the types of the three cluster sizes.
func parseSizeType(r *syntax.Reader, args []*syntax.Slot) {
	types := []*store.Type{r.Ctx.Index}
	if r.AcceptByte(':') {
		types[0] = r.Type()
	}
	args[0].Types = types
	if len(args[1].Operands) > 0 {
		args[2].Types, args[3].Types, args[4].Types = types, types, types
	}
}

func printSizeType(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if t := args[0].Types[0]; t != w.Ctx.Index {
		w.Text(": ")
		w.Type(t)
	}
}

// parseKernelArgs reads "args(%a : t, %b : u)", if that is next.
func parseKernelArgs(r *syntax.Reader, args []*syntax.Slot) {
	if r.Accept("args") {
		r.Delimited("()", func() {
			args[0].Operands = append(args[0].Operands, r.Operand())
			args[1].Types = append(args[1].Types, r.ColonType())
		})
	}
}

func printKernelArgs(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if values := args[0].Values; values.Len() > 0 {
		w.Text("args(")
		w.List(values.Len(), func(i int) { w.TypedValues(values.Slice(i, i+1)) })
		w.Byte(')')
	}
}

func verifyLaunchFunc(op store.Op) error {
	module := op.Parent()
	for module.Exists() && module.Def() != nil && !module.Is("builtin.module") {
		module = module.Parent()
	}
	if !module.Is("builtin.module") {
		return nil
	}
	if module.Attr("gpu.container_module") == nil {
		return errors.New("expected the attribute 'gpu.container_module' on the module around it")
	}
	// Upstream looks up the kernel only for a launch directly in a function, and a binary lists none.
	ref := op.Attr("kernel")
	if op.Parent().Parent() != module || module.Symbol(ref.Text).Is("gpu.binary") {
		return nil
	}
	kernel, err := common.Resolve(op, ref)
	if t := common.FunctionTypeOf(kernel); t != nil && kernel.Is("gpu.func") {
		return common.CheckTypes("kernel operand", op.Group("kernelOperands"), t.Inputs, "the kernel")
	}
	return err
}
