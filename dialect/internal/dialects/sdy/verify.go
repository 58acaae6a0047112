package sdy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/dialects/hlo"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// deviceCount returns the number of devices in a mesh with those axes.
func deviceCount(axes *store.Attr) (int64, error) {
	count, seen := int64(1), map[string]bool{}
	for _, axis := range axes.Elems {
		name, size := axis.Param("name").Text, axis.Param("size").Int
		if size < 1 || seen[name] {
			return 0, fmt.Errorf("expected axes with different names and positive sizes, but found %q=%d", name, size)
		}
		seen[name] = true
		count *= size
	}
	return count, nil
}

func checkMesh(mesh *store.Attr) error {
	count, err := deviceCount(mesh.Param("axes"))
	devices := mesh.Param("device_ids").IntValues()
	switch {
	case err != nil || len(devices) == 0:
		return err
	case int64(len(devices)) != count:
		return common.CheckCount("device ids", len(devices), int(count))
	case devices[0] < 0:
		return fmt.Errorf("expected device ids from 0 up, but found %d", devices[0])
	case mesh.Param("axes").Len() > 0 && !common.IsPermutation(devices):
		return fmt.Errorf("expected each device id from 0 to %d once", count-1)
	}
	return nil
}

// meshOf returns the mesh of a sharding in op, or nil if that cannot be told.
func meshOf(op store.Op, sharding *store.Attr) (*store.Attr, error) {
	mesh := sharding.Param("mesh_or_ref")
	if mesh.Is(meshName) {
		return mesh, checkMesh(mesh)
	}
	holder, err := common.Resolve(op, mesh, meshName)
	if !holder.Exists() || !holder.Attr("mesh").Is(meshName) {
		return nil, err
	}
	return holder.Attr("mesh"), nil
}

// axisSize returns the size of the mesh's axis of that name, or 0 if it has none.
func axisSize(mesh, name *store.Attr) int64 {
	for _, axis := range mesh.Param("axes").Elems {
		if axis.Param("name") == name {
			return axis.Param("size").Int
		}
	}
	return 0
}

// partOf returns the part of an axis that ref names: its size, and the product of the sizes of the parts ahead of it.
func partOf(mesh, ref *store.Attr) (ahead, size int64) {
	if part := ref.Param("sub_axis_info"); part != nil {
		return part.Param("pre_size").Int, part.Param("size").Int
	}
	return 1, axisSize(mesh, ref.Param("name"))
}

// checkAxes checks that each reference names an axis of the mesh or a part of one, and that no two overlap.
func checkAxes(mesh *store.Attr, refs []*store.Attr) error {
	for i, ref := range refs {
		name := ref.Param("name")
		whole := axisSize(mesh, name)
		ahead, size := partOf(mesh, ref)
		if whole < 1 {
			return fmt.Errorf("expected an axis of %s, but found %s", mesh, name)
		}
		if ahead < 1 || size < 1 || whole%ahead != 0 || whole/ahead%size != 0 {
			return fmt.Errorf("expected a part that divides the axis %s=%d, but found (%d)%d", name, whole, ahead, size)
		}
		for _, other := range refs[:i] {
			if other.Param("name") != name {
				continue
			}
			if otherAhead, otherSize := partOf(mesh, other); other == ref || ahead < otherAhead*otherSize && otherAhead < ahead*size {
				return fmt.Errorf("expected each axis at most once, but found %s twice", name)
			}
		}
	}
	return nil
}

// checkSharding checks a sharding, which may be nil, for a value of type t.
func checkSharding(op store.Op, sharding *store.Attr, t *store.Type) error {
	if !sharding.Is(shardingName) {
		return nil
	}
	mesh, err := meshOf(op, sharding)
	if err != nil || mesh == nil {
		return err
	}
	dims := sharding.Param("dim_shardings").Elems
	isOneDevice := mesh.Param("axes").Len() == 0 && mesh.Param("device_ids").Len() == 1
	if !isOneDevice && t.Kind != store.TupleType && (t.Unranked || len(dims) != len(t.Shape)) {
		return fmt.Errorf("expected a sharding with the rank of '%s', but found %s", t, sharding)
	}
	refs := slices.Concat(sharding.Param("replicated_axes").Elems, sharding.Param("unreduced_axes").Elems)
	for _, dim := range dims {
		refs = append(refs, dim.Param("axes").Elems...)
	}
	return checkAxes(mesh, refs)
}

// verifyCollective checks the result's sharding, and the dimensions that the op names.
func verifyCollective(op store.Op) error {
	t := op.Result(0).Type()
	for _, def := range op.Def().Attrs {
		switch list := op.Attr(def.Name); {
		case list.Is(prefix+"list_of_axis_ref_lists") && list.Elems[0].Len() != len(t.Shape):
			return common.CheckCount("lists of axes, one for each dimension", list.Elems[0].Len(), len(t.Shape))
		case list.Is(prefix + "all_to_all_param_list"):
			var dims []int64
			for _, move := range list.Elems[0].Elems {
				dims = append(dims, move.Param("src_dim").Int, move.Param("tgt_dim").Int)
			}
			if err := hlo.CheckDims("the sources and targets", dims, t); err != nil {
				return err
			}
		}
	}
	return checkSharding(op, op.Attr("out_sharding"), t)
}

func verifyBarrier(op store.Op) error {
	if common.CaseOf(op, "allowed_direction") == "BOTH" {
		return errors.New("cannot allow both directions")
	}
	return nil
}

func verifyComputation(op store.Op) error {
	end, err := common.Ending(op.Region(0), prefix+"return", "the body")
	if err != nil {
		return err
	}
	return cmp.Or(
		checkBoundary(op, "in_shardings", "block argument", op.Region(0).Entry().Args(), op.Operands().Types()),
		checkBoundary(op, "out_shardings", "returned value", end.Operands(), op.Results().Types()))
}

// checkBoundary checks the values inside a computation against the types outside it, and the shardings in the named attribute.
func checkBoundary(op store.Op, name, what string, inside store.Range, outside []*store.Type) error {
	if list := op.Attr(name); list.Is(prefix + "sharding_per_value") {
		shardings := list.Elems[0].Elems
		if err := common.CheckCount("shardings in '"+name+"'", len(shardings), len(outside)); err != nil {
			return err
		}
		for i, sharding := range shardings {
			if err := checkSharding(op, sharding, outside[i]); err != nil {
				return err
			}
		}
	}
	if !op.Is(prefix + "manual_computation") {
		return common.CheckTypes(what, inside, outside, "the op")
	}
	err := common.CheckCount(what+"s", inside.Len(), len(outside))
	for i := 0; err == nil && i < len(outside); i++ {
		err = checkPart(op, fmt.Sprintf("%s #%d", what, i), inside.At(i).Type(), outside[i], op.Attr(name).Elems[0].Elems[i])
	}
	return err
}

// checkPart checks that part is what one device holds of whole, once that is split along the op's manual axes.
func checkPart(op store.Op, what string, part, whole *store.Type, sharding *store.Attr) error {
	mesh, err := meshOf(op, sharding)
	if mesh == nil || !whole.HasRank() {
		return err
	}
	shape, manual := slices.Clone(whole.Shape), op.Attr("manual_axes").Elems[0].Elems
	for _, name := range manual {
		if axisSize(mesh, name) == 0 && mesh.Param("axes").Len() > 0 {
			return fmt.Errorf("expected manual axes of %s, but found %s", mesh, name)
		}
	}
	for i, dim := range sharding.Param("dim_shardings").Elems {
		for _, ref := range dim.Param("axes").Elems {
			if !slices.Contains(manual, ref.Param("name")) || common.SizeAt(whole, i) == store.Dynamic {
				continue
			}
			_, size := partOf(mesh, ref)
			if shape[i]%size != 0 {
				return fmt.Errorf("expected the manual axes to divide dimension %d of '%s' evenly", i, whole)
			}
			shape[i] /= size
		}
	}
	return cmp.Or(common.CheckSameElem(whole, part), common.CheckShape(what, part, shape...))
}
