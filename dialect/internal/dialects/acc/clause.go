package acc

import (
	"cmp"
	"strings"

	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// A clause lists operands by device type. Its directive takes the operands, their types, and then arrays.
// Each field is the position of such an array, or 0 if the clause lacks it.
type clause struct {
	groups  int // the device type of each group of operands
	sizes   int // how many operands each group has between its braces; without it, one and no braces
	devnums int // whether each group starts with "devnum:"
	roles   int // the word, such as num, ahead of each operand
	bare    int // the device types that have the clause with no operands; with it, the clause writes its own parentheses
}

func (c clause) directive() syntax.Directive {
	return syntax.Directive{Parse: c.parse, Print: c.print, Fits: c.fits}
}

func (c clause) parse(r *syntax.Reader, args []*syntax.Slot) {
	var devices, devnums, roles []*store.Attr
	var sizes []int64
	operand := func() {
		if c.roles > 0 {
			role := [...]string{"Num", "Dim", "Static"}[r.OneOf("num", "dim", "static")]
			roles = append(roles, common.EnumAttr(r.Ctx, "acc.gang_arg_type", role))
			r.Expect("=")
		}
		common.ReadTypedInto(r, args)
	}
	group := func() {
		if before := len(args[0].Operands); c.sizes > 0 {
			r.Expect("{")
			hasDevnum := c.devnums > 0 && r.Accept("devnum")
			if hasDevnum {
				r.Expect(":")
			}
			r.List(operand)
			r.Expect("}")
			sizes, devnums = append(sizes, int64(len(args[0].Operands)-before)), append(devnums, r.Ctx.Bool(hasDevnum))
		} else {
			operand()
		}
		devices = append(devices, readDevice(r))
	}
	if c.bare == 0 {
		r.List(group)
	} else {
		var isBare bool
		args[c.bare].Attr, isBare = readAfterKeyword(r, group)
		if isBare {
			return
		}
	}
	set := func(position int, value *store.Attr) {
		if position > 0 {
			args[position].Attr = value
		}
	}
	set(c.groups, r.Ctx.Array(devices...))
	set(c.sizes, r.Ctx.IntArray(r.Ctx.I32, sizes...))
	set(c.devnums, r.Ctx.Array(devnums...))
	set(c.roles, r.Ctx.Array(roles...))
	if c.sizes > 0 {
		set(c.bare, cmp.Or(args[c.bare].Attr, r.Ctx.Array()))
	}
}

func (c clause) print(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	next, devices := 0, args[c.groups].Attr
	operand := func(int) {
		if c.roles > 0 {
			w.Text(strings.ToLower(common.EnumText(args[c.roles].Attr.Elems[next])), "=")
		}
		common.WriteTyped(w, args[0].Values.At(next))
		next++
	}
	group := func(i int) {
		if c.sizes > 0 {
			w.Byte('{')
			if c.devnums > 0 && args[c.devnums].Attr.IntAt(i) != 0 {
				w.Text("devnum: ")
			}
			w.List(int(args[c.sizes].Attr.IntAt(i)), operand)
			w.Byte('}')
		} else {
			operand(i)
		}
		writeDevice(w, devices.Elems[i])
	}
	if c.bare > 0 {
		writeAfterKeyword(w, args[c.bare].Attr, devices.Len(), group)
	} else {
		w.List(devices.Len(), group)
	}
}

func (c clause) fits(args []*syntax.Slot) bool {
	operands, groups := args[0].Values.Len(), args[c.groups].Attr.Len()
	hasLength := func(position, length int) bool { return position == 0 || args[position].Attr.Len() == length }
	if !hasLength(c.sizes, groups) || !hasLength(c.devnums, groups) || !hasLength(c.roles, operands) {
		return false
	}
	grouped := groups
	if c.sizes > 0 {
		for _, size := range common.Ints(args[c.sizes].Attr) {
			grouped += int(size) - 1
			if size < 1 {
				return false
			}
		}
	}
	return grouped == operands && c.isReadByUpstream(groups, args[c.bare].Attr)
}

// isReadByUpstream tells apart the spellings that upstream prints and then refuses or reads in part.
func (c clause) isReadByUpstream(groups int, bare *store.Attr) bool {
	switch {
	case c.roles > 0:
		return groups == 1 || groups == 0 && bare.Len() > 0
	case groups == 0:
		return isAnyDevice(bare)
	}
	return c.sizes > 0 || bare.Len() == 0
}

// parseFlagOrValues reads "(%a, %b : t, u)", or else sets a flag.
func parseFlagOrValues(r *syntax.Reader, args []*syntax.Slot) {
	if !r.AcceptByte('(') {
		args[2].Attr = r.Ctx.Unit
		return
	}
	readValuesAndTypes(r, args)
	r.Expect(")")
}

// readValuesAndTypes reads "%a, %b : t, u" into two slots.
func readValuesAndTypes(r *syntax.Reader, slots []*syntax.Slot) {
	slots[0].Operands = r.Operands()
	r.Expect(":")
	slots[1].Types = r.Types()
}

func printFlagOrValues(w *syntax.Writer, _ store.Op, args []*syntax.Slot) {
	if args[2].Attr == nil {
		w.Byte('(')
		w.TypedValues(args[0].Values)
		w.Byte(')')
	}
}

func fitsFlagOrValues(args []*syntax.Slot) bool {
	return args[2].Attr == nil || args[0].Values.Len() == 0
}
