package validate

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/internal/eval"
	"github.com/mlirrewrite/mlir-rewrite/internal/packed"
	"github.com/mlirrewrite/mlir-rewrite/internal/render"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
)

// A message shows so many inputs, and so many elements of each.
const shownInputs, shownElements = 16, 32

func (c *comparison) describeUndefined(t trial, lane int) string {
	return c.describeInputs(t, lane) + "the matched ops are defined, but their replacement has undefined behaviour"
}

func (c *comparison) describeShapes(t trial, output int) string {
	shape := func(v eval.Value) string { return "the shape " + describeList(v.Shape) }
	return c.describeInputs(t, 0) + c.contrast(output, shape(t.wanted[c.outputs[output]]), shape(t.found[output]))
}

func (c *comparison) describeElements(t trial, output, at int) string {
	wanted, found := t.wanted[c.outputs[output]], t.found[output]
	left, right := describeNumber(scalarAt(wanted, at)), "poison"
	if !found.IsPoison(at) {
		right = describeNumber(scalarAt(found, at))
	}
	if t.lanes == 0 && len(wanted.Shape) > 0 {
		indices := eval.Whole(wanted.Shape).Strides
		for dim, stride := range indices {
			indices[dim] = int64(at) / stride % wanted.Shape[dim]
		}
		left += " at " + describeList(indices)
	}
	return c.describeInputs(t, at) + c.contrast(output, left, right)
}

func (c *comparison) contrast(output int, wanted, found string) string {
	from := c.origins[c.outputs[output]]
	if from.numResults > 1 {
		wanted += fmt.Sprintf(" in result #%d", from.index)
	}
	return fmt.Sprintf("'%s' gives %s, but its replacement gives %s", from.op, wanted, found)
}

func describeList(list []int64) string { return strings.ReplaceAll(fmt.Sprint(list), " ", ", ") }

// describeInputs returns the start of a sentence. The lane counts only in a trial that has lanes.
func (c *comparison) describeInputs(t trial, lane int) string {
	var parts []string
	for i, input := range c.before.Inputs[:min(len(t.inputs), shownInputs)] {
		value, typ := t.inputs[i], input.Type
		if t.lanes > 0 {
			value = eval.Value{Tensor: scalarAt(value, lane)}
		} else {
			typ = value.StaticType(typ)
		}
		text := describeTensor(value.Tensor)
		if typ.IsShaped() {
			text = "dense<" + text + ">"
		}
		parts = append(parts, fmt.Sprintf("%s = %s : %s", describeValue(input.Value), text, typ))
	}
	if len(t.inputs) > shownInputs {
		parts = append(parts, "...")
	}
	if len(parts) == 0 {
		return ""
	}
	return "with " + strings.Join(parts, ", ") + ", "
}

// describeValue also serves a value that an earlier rewrite made, which has no name yet.
func describeValue(v store.Value) string {
	if op := v.Definer(); op.Exists() {
		return cmp.Or(render.ValueName(v), fmt.Sprintf("the result of a new '%s'", op.Name().Text))
	}
	return cmp.Or(render.ValueName(v), "an argument of a new block")
}

func describeTensor(t packed.Tensor) string {
	shown := 0
	var describe func(shape []int64) string
	describe = func(shape []int64) string {
		if len(shape) == 0 {
			shown++
			return describeNumber(packed.Tensor{Elem: t.Elem, Data: t.Bytes(shown - 1)})
		}
		var parts []string
		for range shape[0] {
			if shown == shownElements {
				parts = append(parts, "...")
				break
			}
			parts = append(parts, describe(shape[1:]))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	if t.Len() == 0 {
		return ""
	}
	return describe(t.Shape)
}

// describeNumber writes a float with just the digits that tell it from the others, where MLIR would often use hexadecimal.
func describeNumber(t packed.Tensor) string {
	switch t.Elem.Kind {
	case store.ComplexType:
		part := func(i int) string { return describeNumber(packed.Tensor{Elem: t.Elem.Elem, Data: t.Parts().Bytes(i)}) }
		return "(" + part(0) + ", " + part(1) + ")"
	case store.FloatType:
		return describeFloat(t)
	}
	text, _, _ := strings.Cut(t.Element(0).String(), " : ")
	return text
}

func describeFloat(t packed.Tensor) string {
	value := t.Float(0)
	if math.IsNaN(value) {
		return "NaN"
	}
	var text string
	switch {
	case t.IsWide():
		text = t.BigFloat(0).Text('g', -1)
	case t.Elem.Width == 64:
		text = strconv.FormatFloat(value, 'g', -1, 64)
	default:
		text = strconv.FormatFloat(value, 'g', -1, 32)
	}
	if !strings.ContainsAny(text, ".eI") {
		text += ".0"
	}
	return text
}
