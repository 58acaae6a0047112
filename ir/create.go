package ir

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/ods"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/support/mapped"
)

// An OpSpec describes an op to create.
type OpSpec struct {
	Name     string
	Operands []Value
	// Groups gives the operands by the names in the op's definition, in place of Operands. A group that is left out is empty.
	Groups map[string][]Value
	// ResultTypes are inferred if they are nil and the op's definition says how.
	ResultTypes []Type
	// Attrs holds properties too. Defaults are added, and so are the segment sizes that the op needs. Those follow from
	// Groups, or from Operands and ResultTypes if there is only one way to divide them.
	Attrs map[string]Attr
	// Regions is the number of regions, which start with no blocks.
	Regions    int
	Successors []Block
}

// Create makes an op at a point.
func (b *Builder) Create(at Point, spec OpSpec) (Op, error) {
	point, err := b.resolve(at)
	if err != nil {
		return Op{}, err
	}
	state, err := spec.state(b.context())
	if err != nil {
		return Op{}, err
	}
	editor := b.inside().Editor()
	for range spec.Regions {
		state.Regions = append(state.Regions, editor.NewRegion())
	}
	if b.inside().Root() == editor.Module().Top { // outside a rewrite, faults are reported at the nearest op
		neighbour, _ := at.anchor.(Op)
		state.Span = cmp.Or(store.Op(neighbour), point.Block.Parent()).Span()
	}
	b.inside().Enter(point)
	defer b.inside().Leave()
	op, err := b.inside().Create(state, spec.ResultTypes == nil && state.Name.Traits.Has(ods.InfersResultTypes))
	return Op(op), err
}

func (spec OpSpec) state(ctx *store.Context) (*store.OpState, error) {
	if spec.Name == "" {
		return nil, errors.New("an op needs a name")
	}
	name := ctx.OpName(spec.Name)
	operands, sizes, groupsErr := spec.operands(name.Def)
	attrs, attrsErr := newDictionary(ctx, spec.Attrs)
	err := cmp.Or(groupsErr, attrsErr, checkAll(ctx, operands...), checkAll(ctx, spec.ResultTypes...), checkAll(ctx, spec.Successors...))
	if err != nil {
		return nil, err
	}
	addSizes := func(attr string, sizes []int64) {
		if sizes != nil && attrs.Get(attr) == nil {
			attrs = attrs.With(attr, ctx.IntArray(ctx.I32, sizes...))
		}
	}
	if name.Traits.Has(ods.AttrSizedOperandSegments) {
		addSizes(ods.OperandSegmentSizes, sizes)
	}
	if name.Traits.Has(ods.AttrSizedResultSegments) {
		addSizes(ods.ResultSegmentSizes, onlySizes(name.Def.Results, len(spec.ResultTypes)))
	}
	return &store.OpState{
		Name: name, Attrs: attrs, Operands: mapped.Slice(operands, Value.inside),
		Types: mapped.Slice(spec.ResultTypes, Type.inside), Successors: mapped.Slice(spec.Successors, Block.inside),
	}, nil
}

// operands returns all the operands, and the size of each group if that is known.
func (spec OpSpec) operands(def *ods.Op) (all []Value, sizes []int64, err error) {
	switch {
	case spec.Groups == nil && def == nil:
		return spec.Operands, nil, nil
	case spec.Groups == nil:
		return spec.Operands, onlySizes(def.Operands, len(spec.Operands)), nil
	case def == nil:
		return nil, nil, fmt.Errorf("'%s' has no definition, so its operands have no names", spec.Name)
	case len(spec.Operands) > 0:
		return nil, nil, errors.New("give the operands in Operands or in Groups, but not in both")
	}
	names := mapped.Slice(def.Operands, func(group ods.Group) string { return group.Name })
	for _, name := range slices.Sorted(maps.Keys(spec.Groups)) {
		if !slices.Contains(names, name) {
			return nil, nil, fmt.Errorf("'%s' has no operands named '%s'; it has: %s", spec.Name, name, strings.Join(names, ", "))
		}
	}
	for _, group := range def.Operands {
		values := spec.Groups[group.Name]
		if group.Arity == ods.Single && len(values) != 1 {
			return nil, nil, fmt.Errorf("the operand '%s' of '%s' is one value, but is given %d", group.Name, spec.Name, len(values))
		}
		all = append(all, values...)
		sizes = append(sizes, int64(len(values)))
	}
	return all, sizes, nil
}

// onlySizes returns the one way to divide so many values among the groups, or nil if there is none or more than one.
func onlySizes(groups []ods.Group, total int) []int64 {
	singles := ods.CountSingle(groups)
	spare, variable := total-singles, len(groups)-singles
	share := spare
	switch hasVariadic := slices.ContainsFunc(groups, func(g ods.Group) bool { return g.Arity >= ods.Variadic }); {
	case spare == 0 || spare > 0 && variable == 1:
	case spare == variable && !hasVariadic:
		share = 1
	default:
		return nil
	}
	return mapped.Slice(groups, func(group ods.Group) int64 {
		if group.Arity == ods.Single {
			return 1
		}
		return int64(share)
	})
}
