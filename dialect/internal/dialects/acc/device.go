package acc

import (
	"github.com/mlirrewrite/mlir-rewrite/dialect/internal/common"
	"github.com/mlirrewrite/mlir-rewrite/internal/store"
	"github.com/mlirrewrite/mlir-rewrite/internal/syntax"
)

// anyDevice returns the device type of what is written with none.
func anyDevice(ctx *store.Context) *store.Attr {
	return common.EnumAttr(ctx, "acc.device_type", "none")
}

// isAnyDevice reports whether an array of device types is the one that a bare keyword stands for.
func isAnyDevice(devices *store.Attr) bool {
	return devices.Len() == 1 && common.EnumText(devices.Elems[0]) == "none"
}

// readDevice reads the "[device type]" that may follow an item.
func readDevice(r *syntax.Reader) *store.Attr {
	if !r.AcceptByte('[') {
		return anyDevice(r.Ctx)
	}
	device := r.Attr()
	r.Expect("]")
	return device
}

func writeDevice(w *syntax.Writer, device *store.Attr) {
	if common.EnumText(device) != "none" {
		w.Text(" [")
		w.Attr(device)
		w.Byte(']')
	}
}

// readAfterKeyword reads "([device types], items)", with either part or both, and returns the device types that have no item.
// With no parenthesis the keyword stands for any device, and isBare is set.
func readAfterKeyword(r *syntax.Reader, item func()) (devices *store.Attr, isBare bool) {
	if !r.AcceptByte('(') {
		return r.Ctx.Array(anyDevice(r.Ctx)), true
	}
	if r.Peek() == '[' {
		devices = r.Attr()
	}
	if devices == nil || r.AcceptByte(',') {
		r.List(item)
	}
	r.Expect(")")
	return devices, false
}

// writeAfterKeyword writes what readAfterKeyword reads.
func writeAfterKeyword(w *syntax.Writer, devices *store.Attr, count int, item func(i int)) {
	if count == 0 && isAnyDevice(devices) {
		return
	}
	w.Byte('(')
	if devices.Len() > 0 {
		w.Byte('[')
		w.List(devices.Len(), func(i int) { w.Attr(devices.Elems[i]) })
		w.Byte(']')
		if count > 0 {
			w.Text(", ")
		}
	}
	w.List(count, item)
	w.Byte(')')
}
