package store_test

import (
	"encoding/hex"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/diag"
	"github.com/mlirrewrite/mlir-rewrite/internal/casetest"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

func newContext() *store.Context { return store.NewContext(casetest.Dialects(nil)) }

func newBlock(args int) (*store.Editor, store.Block) {
	m := store.NewModule(newContext(), diag.NewSource("", nil).Span(0, 0))
	e := m.Edit(store.Op{})
	region, block := e.NewRegion(), e.NewBlock(slices.Repeat([]*store.Type{m.I8}, args))
	e.AppendBlock(region, block)
	m.Top = e.Create(&store.OpState{Name: m.OpName("t.top"), Regions: []store.Region{region}})
	return e, block
}

func TestOrderFollowsEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	// Inserting again and again at one place is what uses up the room between two numbers.
	for name, place := range map[string]func(n int) int{
		"anywhere": func(n int) int { return random.IntN(n + 1) }, "front": func(int) int { return 0 }, "back": func(n int) int { return n },
		"middle": func(n int) int { return n / 2 }, "second": func(n int) int { return min(n, 1) }, "next to last": func(n int) int { return max(n-1, 0) },
	} {
		e, block := newBlock(0)
		var model []store.Op
		for step := range 3000 {
			var op store.Op
			if len(model) > 0 && random.IntN(4) == 0 {
				i := random.IntN(len(model))
				op, model = model[i], slices.Delete(slices.Clone(model), i, i+1)
			}
			i, point := place(len(model)), store.End(block)
			if i < len(model) {
				point = store.Before(model[i])
			}
			switch {
			case !op.Exists():
				op = e.Create(&store.OpState{Name: e.Module().OpName("t.op")})
				e.Insert(op, point)
			case random.IntN(2) == 0:
				e.Move(op, point)
			default:
				e.Erase(op)
				e.Recycle()
				require.True(t, op.Erased())
				continue
			}
			if model = slices.Insert(model, i, op); step%100 == 99 {
				require.True(t, slices.Equal(model, slices.Collect(block.Ops())), name)
				for j := 1; j < len(model); j++ {
					require.True(t, model[j-1].IsBefore(model[j]) && !model[j].IsBefore(model[j-1]) && model[j].Prev() == model[j-1], name)
				}
			}
		}
	}
}

func TestUseListsMirrorOperands(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	e, block := newBlock(3)
	values, model := block.Args().AppendTo(nil), map[store.Op][]store.Value{}
	someValue := func() store.Value { return values[random.IntN(len(values))] }
	var ops []store.Op
	for step := range 2000 {
		switch i, action := random.IntN(len(ops)+1), random.IntN(5); {
		case i == len(ops) || action == 0:
			state := store.OpState{Name: e.Module().OpName("t.op"), Types: slices.Repeat([]*store.Type{e.Module().I8}, random.IntN(3))}
			for range random.IntN(12) {
				state.Operands = append(state.Operands, someValue())
			}
			op := e.Append(block, &state)
			ops, values, model[op] = append(ops, op), op.Results().AppendTo(values), state.Operands
		case action == 1 && ops[i].NumOperands() > 0:
			j, v := random.IntN(ops[i].NumOperands()), someValue()
			e.SetUse(ops[i].Use(j), v)
			model[ops[i]][j] = v
		case action == 2:
			from, to := someValue(), someValue()
			e.ReplaceUses(from, to)
			for _, operands := range model {
				for j := range operands {
					if operands[j] == from {
						operands[j] = to
					}
				}
			}
		case !ops[i].IsUsed():
			values = slices.DeleteFunc(values, func(v store.Value) bool { return v.Definer() == ops[i] })
			delete(model, ops[i])
			e.Erase(ops[i])
			e.Recycle()
			ops = slices.Delete(ops, i, i+1)
		}
		if step%50 == 0 {
			requireUses(t, values, model)
		}
	}
}

func requireUses(t *testing.T, values []store.Value, model map[store.Op][]store.Value) {
	unseen := map[store.Use]store.Value{}
	for op, operands := range model {
		require.True(t, slices.Equal(operands, op.Operands().AppendTo(nil)))
		for i, v := range operands {
			unseen[op.Use(i)] = v
		}
	}
	for _, v := range values {
		for use := range v.Uses() {
			require.True(t, unseen[use] == v && use.User().Use(use.Index()) == use)
			delete(unseen, use)
		}
	}
	require.Zero(t, len(unseen))
}

func TestInterningGivesOnePointerAcrossGoroutines(t *testing.T) {
	const count = 2000
	ctx := newContext()
	var made [4][count]*store.Attr
	var group sync.WaitGroup
	for worker := range made {
		group.Go(func() {
			for _, i := range rand.New(rand.NewPCG(3, uint64(worker))).Perm(count) {
				entries := []store.NamedAttr{
					{Name: "type", Value: ctx.TypeAttr(ctx.Shaped(store.TensorType, []int64{int64(i % 50)}, ctx.IntType(1+i%7)))},
					{Name: "list", Value: ctx.Array(ctx.String(strconv.Itoa(i/50)), ctx.IntArray(ctx.I32, int64(i%2)))},
				}
				if worker%2 == 0 {
					slices.Reverse(entries)
				}
				made[worker][i] = ctx.Dict(entries)
			}
		})
	}
	group.Wait()
	ids := map[uint32]bool{}
	for i, a := range made[0] {
		ids[a.ID()] = true
		for _, others := range made {
			require.Same(t, a, others[i])
		}
	}
	require.Len(t, ids, count)
}

func TestIntegersWrapToTheirWidth(t *testing.T) {
	ctx, random := newContext(), rand.New(rand.NewPCG(4, 4))
	for _, width := range []int{1, 2, 7, 8, 32, 63, 64, 65, 127, 128} {
		for _, sign := range []store.Signedness{store.Signless, store.Signed, store.Unsigned} {
			typ, modulus := ctx.IntTypeWithSign(width, sign), new(big.Int).Lsh(big.NewInt(1), uint(width))
			values := []int64{0, 1, -1, math.MaxInt64, math.MinInt64}
			for range 30 {
				values = append(values, int64(random.Uint64())>>random.IntN(64))
			}
			for _, value := range values {
				for _, shift := range []uint{0, 1, 64} {
					given := new(big.Int).Lsh(big.NewInt(value), shift)
					want := new(big.Int).Mod(given, modulus)
					if isSigned := sign == store.Signed || sign == store.Signless && width > 1; isSigned && want.Bit(width-1) == 1 {
						want.Sub(want, modulus)
					}
					require.Equal(t, want.String(), ctx.BigInt(typ, given).BigValue().String(), "%s as %s", given, typ)
				}
				require.Same(t, ctx.BigInt(typ, big.NewInt(value)), ctx.Int(typ, value))
			}
		}
	}
}

func TestHexDataDecodesLikeTheLibrary(t *testing.T) {
	const digits = "0123456789abcdefABCDEF"
	random := rand.New(rand.NewPCG(5, 5))
	for size := range 100 {
		text := make([]byte, 2*size)
		for i := range text {
			text[i] = digits[random.IntN(len(digits))]
		}
		wanted, err := hex.DecodeString(string(text))
		require.NoError(t, err)
		require.Equal(t, string(wanted), store.HexData(string(text)).Bytes())
	}
}
