package sparsetensor

import (
	"math/bits"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// The body of a loop takes the carried values, then the coordinates that are used, then the iterators that are.

const (
	usedLevels = "crdUsedLvls"
	cases      = "cases"
	// mostPlaces is how many levels or spaces a set of bits can tell apart.
	mostPlaces = 64
)

// readPlaces reads a list such as "%a, _", and returns the names and the set of their places.
func readPlaces(r *syntax.Reader) (args []syntax.Argument, set uint64) {
	place := 0
	r.List(func() {
		if place == mostPlaces {
			r.Failf("this list has more than %d entries, which is the limit", mostPlaces)
		}
		if !r.Accept("_") {
			args, set = append(args, r.ArgumentName()), set|1<<place
		}
		place++
	})
	return args, set
}

func writePlaces(w *syntax.Writer, count int, set *store.Attr, args store.Range) {
	w.List(count, func(i int) {
		if uint64(set.Int)>>i&1 == 0 {
			w.Byte('_')
			return
		}
		w.Value(args.At(0))
		args = args.From(1)
	})
}

func sizeOf(set *store.Attr) int { return bits.OnesCount64(uint64(set.Int)) }

func fitsPlaces(set *store.Attr, count int) bool {
	return set.IsIntOf(set.Context().I64) && count <= mostPlaces && bits.Len64(uint64(set.Int)) <= count
}

// readHead reads "at(%i, _) iter_args(%a = %x) : types -> results". It returns the arguments that all bodies start with.
func readHead(r *syntax.Reader, s *syntax.State, readSpaceTypes func()) []syntax.Argument {
	var coordinates, carried []syntax.Argument
	var initial []syntax.Operand
	var used uint64
	if r.Accept("at") {
		r.Expect("(")
		if r.Peek() != ')' {
			coordinates, used = readPlaces(r)
		}
		r.Expect(")")
	}
	s.Set(usedLevels, r.Ctx.Int(r.Ctx.I64, int64(used)))
	for i := range coordinates {
		coordinates[i].Type = r.Ctx.Index
	}
	if r.Accept("iter_args") {
		carried, initial = r.Assignments()
	}
	r.Expect(":")
	readSpaceTypes()
	s.AddResults(r.OptionalArrowTypes()...)
	s.Add(r.SetTypes(initial, s.Types)...)
	for i := range carried {
		carried[i].Type = s.Types[i]
	}
	return append(carried, coordinates...)
}

// writeHead writes what readHead reads, up to the types.
func writeHead(w *syntax.Writer, op store.Op) {
	args := op.Region(0).Entry().Args()
	if used := op.Attr(usedLevels); used.Int != 0 {
		w.Text(" at(")
		writePlaces(w, numLevels(op.Operand(0).Type()), used, args.From(op.NumResults()))
		w.Byte(')')
	}
	if op.NumResults() > 0 {
		w.Text(" iter_args")
		w.Assignments(args, op.Group("initArgs"))
	}
	w.Text(" : ")
}

func readBody(r *syntax.Reader, s *syntax.State, args []syntax.Argument) {
	body := r.Region(args)
	common.EnsureBlock(r, body)
	s.AddRegion(body)
}

func verifyCarried(op store.Op) error {
	return common.CheckLike("result", op.Results(), op.Group("initArgs"), "the initial values")
}

// fitsBody reports whether a body has the arguments that reading would give it, with an iterator for each space in a set.
func fitsBody(op store.Op, body store.Region, spaces uint64) bool {
	used := op.Attr(usedLevels)
	types := append(op.Results().Types(), slices.Repeat([]*store.Type{op.Context().Index}, sizeOf(used))...)
	for i, space := range op.OperandGroup(0).All() {
		if !space.Type().Is(spaceType) {
			return false
		}
		if spaces>>i&1 != 0 {
			types = append(types, iteratorOf(space.Type()))
		}
	}
	return used.IsIntOf(op.Context().I64) && (used.Int == 0 || fitsPlaces(used, numLevels(op.Operand(0).Type()))) &&
		slices.Equal(body.Entry().Args().Types(), types)
}

func parseIterate(r *syntax.Reader, s *syntax.State) {
	iterator := r.ArgumentName()
	r.Expect("in")
	space := r.Operand()
	args := readHead(r, s, func() {
		space.Type = readSpaceType(r)
		s.Add(space)
	})
	iterator.Type = iteratorOf(space.Type)
	readBody(r, s, append(args, iterator))
	r.AttrDict(s)
}

func printIterate(w *syntax.Writer, op store.Op) {
	entry := op.Region(0).Entry()
	w.Byte(' ')
	w.Value(entry.Arg(entry.NumArgs() - 1))
	w.Text(" in ")
	w.Value(op.Operand(0))
	writeHead(w, op)
	w.Type(op.Operand(0).Type())
	w.Byte(' ')
	w.OptionalArrowTypes(op.Results().Types())
	common.WriteImplicitBody(w, op.Region(0))
}

func fitsIterate(op store.Op) bool {
	return common.HasOnlyInherent(op) && fitsBody(op, op.Region(0), 1)
}

func parseCoiterate(r *syntax.Reader, s *syntax.State) {
	spaces := r.OperandsIn("()")
	var types []*store.Type
	shared := readHead(r, s, func() {
		r.Delimited("()", func() { types = append(types, readSpaceType(r)) })
		s.Add(r.SetTypes(spaces, types)...)
	})
	r.SetSegments(s, len(spaces), len(s.Types))
	var sets []int64
	for r.Accept("case") {
		at := r.Pos()
		iterators, set := readPlaces(r)
		if bits.Len64(set) > len(types) {
			r.FailAtf(at, "expected at most %d iterators, one for each space", len(types))
		}
		for i, rest := 0, set; rest != 0; i, rest = i+1, rest&(rest-1) {
			iterators[i].Type = iteratorOf(types[bits.TrailingZeros64(rest)])
		}
		sets = append(sets, int64(set))
		readBody(r, s, slices.Concat(shared, iterators))
	}
	s.Set(cases, common.IntList(r.Ctx.I64, sets...))
}

func printCoiterate(w *syntax.Writer, op store.Op) {
	spaces := op.OperandGroup(0)
	w.Byte(' ')
	w.ValuesIn("()", spaces)
	writeHead(w, op)
	w.Byte('(')
	w.TypesOf(spaces)
	w.Byte(')')
	w.OptionalArrowTypes(op.Results().Types())
	shared := op.NumResults() + sizeOf(op.Attr(usedLevels))
	for i, set := range op.Attr(cases).Elems {
		w.Newline()
		w.Text("case ")
		writePlaces(w, spaces.Len(), set, op.Region(i).Entry().Args().From(shared))
		common.WriteImplicitBody(w, op.Region(i))
	}
}

func fitsCoiterate(op store.Op) bool {
	sets, spaces := op.Attr(cases).Elems, op.OperandGroup(0).Len()
	if !common.HasOnlyInherent(op) || spaces == 0 || len(sets) == 0 || len(sets) != op.NumRegions() {
		return false
	}
	for i, set := range sets {
		if !fitsPlaces(set, spaces) || !fitsBody(op, op.Region(i), uint64(set.Int)) {
			return false
		}
	}
	return true
}
