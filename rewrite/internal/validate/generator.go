package validate

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

const (
	// maxCombinations is enough for two integers of 8 bits, or three inputs with their edge values.
	maxCombinations = 1 << 16
	randomRows      = 1 << 10
	// leastTrials is the number of trials that run if the budget allows, however few cover the table.
	leastTrials = 256
	// Dynamic sizes and unknown ranks are up to these, or else are sizes that the rewrite's types have.
	maxSize, maxRank = 4, 3
)

// A generator makes up the inputs of one rewrite.
type generator struct {
	rng     *rand.Rand
	types   []*store.Type
	samples []samples
	// columns holds a table of scalars, with a column for each input.
	columns []eval.Value
	rows    int
	// sizes holds the choices for a dynamic size.
	sizes []int64
	// fewest is the number of elements in the smallest input of the latest trial.
	fewest int64
}

func (v *Validator) newGenerator(c *comparison) *generator {
	g := &generator{rng: rand.New(rand.NewPCG(3, 4))}
	constants := slices.Concat(c.before.Constants, c.after.Constants)
	var edges, every, derived, mixed, nearTies []list
	for _, input := range c.before.Inputs {
		elem := input.Type.ElemOrSelf()
		s := v.samplesOf(sampleKey{elem, c.isInexact()})
		near := slices.Concat(s.edges, nearConstants(constants, elem, c.isInexact())).distinct()
		edges, every, mixed = append(edges, near), append(every, s.every), append(mixed, slices.Concat(near, near, s.small, s.random))
		derived = append(derived, slices.Concat(near, derivedFromConstants(constants, elem, c.isInexact())))
		nearTies = append(nearTies, slices.Concat(s.nearTies, s.edges))
		g.types, g.samples = append(g.types, input.Type), append(g.samples, s)
		g.columns = append(g.columns, eval.Value{Tensor: packed.Tensor{Elem: elem}})
	}
	if !g.addCombinations(edges) {
		g.addRandomRows(edges)
	}
	if slices.ContainsFunc(g.types, func(t *store.Type) bool { return t.ElemOrSelf().BitWidth() <= 8 }) {
		g.addCombinations(every)
	}
	if len(g.types) > 0 {
		g.addRandomRows(mixed)
	}
	if len(g.types) > 0 && len(constants) > 0 {
		g.addRandomRows(derived)
	}
	if len(g.types) == 1 {
		g.addCombinations(nearTies)
	} else if len(g.types) > 1 {
		g.addRandomRows(nearTies)
	}
	for i := range g.columns {
		g.columns[i].Shape = []int64{int64(g.rows)}
	}

	for size := range int64(maxSize + 1) {
		g.sizes = append(g.sizes, size)
	}
	for _, t := range c.before.Types {
		for _, size := range t.Shape {
			if size != store.Dynamic && !slices.Contains(g.sizes, size) {
				g.sizes = append(g.sizes, size)
			}
		}
	}
	return g
}

// addCombinations adds a row for each way to choose from the lists, unless there are too many.
func (g *generator) addCombinations(lists []list) bool {
	count := 1
	for _, l := range lists {
		count *= len(l)
		if count > maxCombinations {
			return false
		}
	}
	for row := range count {
		for i, l := range slices.Backward(lists) {
			g.columns[i].Data = append(g.columns[i].Data, l[row%len(l)]...)
			row /= len(l)
		}
	}
	g.rows += count
	return true
}

func (g *generator) addRandomRows(lists []list) {
	for i, l := range lists {
		for range randomRows {
			g.columns[i].Data = append(g.columns[i].Data, l[g.rng.IntN(len(l))]...)
		}
	}
	g.rows += randomRows
}

// isExhausted reports whether n trials are enough.
func (g *generator) isExhausted(n int) bool {
	if len(g.types) == 0 {
		return n > 0
	}
	return n >= leastTrials && int64(n/2)*max(g.fewest, 1) >= int64(g.rows)
}

// ofTrial returns the inputs of trial n and the number of their elements, or only that number if it is too large.
//
// The first trial counts up, which shows where elements go. Then rows of the table take turns with small random numbers,
// which make good indices and bounds, and which no NaN drowns in a sum.
func (g *generator) ofTrial(n int) (inputs []eval.Value, elements int64) {
	shapes := g.shapes(n)
	g.fewest = maxInputElements
	for _, shape := range shapes {
		count := min(packed.Count(shape), maxInputElements+1)
		elements, g.fewest = elements+count, min(g.fewest, count)
	}
	if elements > maxInputElements {
		return nil, elements
	}
	counter := 0
	for i, shape := range shapes {
		t, small := packed.New(g.columns[i].Elem, shape), g.samples[i].small
		if t.Elem.IsIntOrIndex() && n > 0 {
			small = small[:numSmall>>g.rng.IntN(bits.Len(numSmall)-1)]
		}
		size, count := t.Elem.StorageSize(), t.Stored()
		for j := range count {
			switch element := t.Data[j*size:]; {
			case n == 0:
				counter++
				copy(element, small[counter%len(small)])
			case n%2 == 0:
				copy(element, small[g.rng.IntN(len(small))])
			default:
				copy(element, g.columns[i].Bytes((n/2*count+j)%g.rows))
			}
		}
		inputs = append(inputs, eval.Value{Tensor: t})
	}
	return inputs, elements
}

// shapes mostly gives all the dynamic sizes of a trial one value, since many ops are undefined unless theirs agree.
func (g *generator) shapes(n int) [][]int64 {
	choose := func() int64 { return g.sizes[g.rng.IntN(len(g.sizes))] }
	shared, rank, isShared := choose(), g.rng.IntN(maxRank+1), g.rng.IntN(3) > 0
	if n < firstTrials {
		shared, isShared = 2, true
	}
	shapes := make([][]int64, len(g.types))
	for i, t := range g.types {
		shapes[i] = slices.Clone(t.Shape)
		if t.Unranked {
			shapes[i] = slices.Repeat([]int64{store.Dynamic}, rank)
		}
		for dim, size := range shapes[i] {
			switch {
			case size != store.Dynamic:
			case isShared:
				shapes[i][dim] = shared
			default:
				shapes[i][dim] = choose()
			}
		}
	}
	return shapes
}
