// Package jaxexport finds and replaces the modules in a file from jax.export's serialize().
//
// The file is a FlatBuffer. Its root table holds a module, and may hold another such table for the gradient.
// The FlatBuffers library for Go checks no offset, so each is checked here before the library follows it.
package jaxexport

import (
	"errors"
	"unsafe"

	flatbuffers "github.com/google/flatbuffers/go"
)

// The fields of the root table that matter here.
const (
	moduleField   = 13
	gradientField = 17
)

const wordSize = flatbuffers.SizeUOffsetT

var errDamaged = errors.New("the file starts like one from jax.export, but it is damaged or cut short")

// A buffer is the whole file. Its methods take and return offsets from its start, and give -1 for what is out of bounds.
type buffer []byte

func bufferOf(file string) buffer { return unsafe.Slice(unsafe.StringData(file), len(file)) }

func (b buffer) holds(at, size int) bool { return at >= 0 && size >= 0 && at <= len(b)-size }

// follow returns where the offset that is stored at a place leads. Both must be aligned, so no two offsets overlap.
func (b buffer) follow(at int) int {
	if !b.holds(at, wordSize) {
		return -1
	}
	distance := int(flatbuffers.GetUOffsetT(b[at:]))
	if distance < wordSize || (at|distance)%wordSize != 0 || !b.holds(at+distance, wordSize) {
		return -1
	}
	return at + distance
}

// vector returns the items of a vector, which are itemSize bytes each.
func (b buffer) vector(at, itemSize int) (start, length int) {
	if at < 0 {
		return -1, 0
	}
	length = int(flatbuffers.GetUOffsetT(b[at:]))
	if !b.holds(at+wordSize, length*itemSize) {
		return -1, 0
	}
	return at + wordSize, length
}

// A table is one whose list of fields is within the file.
type table struct {
	flatbuffers.Table
	vtable, numFields int
}

func (b buffer) table(at int) (t table, ok bool) {
	const header = 2 * flatbuffers.SizeVOffsetT
	if at < 0 {
		return t, false
	}
	vtable := at - int(flatbuffers.GetSOffsetT(b[at:]))
	if !b.holds(vtable, header) {
		return t, false
	}
	size := int(flatbuffers.GetVOffsetT(b[vtable:]))
	t = table{flatbuffers.Table{Bytes: b, Pos: flatbuffers.UOffsetT(at)}, vtable, (size - header) / flatbuffers.SizeVOffsetT}
	return t, size >= header && size%flatbuffers.SizeVOffsetT == 0 && b.holds(vtable, size)
}

// field returns where field i is stored, or 0 if it is absent.
func (t table) field(i int) int {
	if i >= t.numFields {
		return 0
	}
	offset := t.Offset(flatbuffers.VOffsetT((2 + i) * flatbuffers.SizeVOffsetT))
	if offset == 0 {
		return 0
	}
	return int(t.Pos) + int(offset)
}

// Is reports whether a file starts as an export does. The format has no mark, but its root is so near the start that
// the first word ends in two null bytes, which text never has.
func Is(file string) bool {
	const mostFields = 255
	b := bufferOf(file)
	root := b.follow(0)
	t, ok := b.table(root)
	return ok && root < 1<<16 && t.numFields <= mostFields && t.field(moduleField) != 0
}

// A module is where one is in the file.
type module struct{ field, start, length int }

func (b buffer) modules() (modules []module, err error) {
	const mostGradients = 100
	for at := b.follow(0); len(modules) <= mostGradients; {
		t, ok := b.table(at)
		if !ok || t.field(moduleField) == 0 {
			break
		}
		m := module{field: t.field(moduleField)}
		m.start, m.length = b.vector(b.follow(m.field), 1)
		if m.start < 0 {
			break
		}
		modules = append(modules, m)
		if t.field(gradientField) == 0 {
			return modules, nil
		}
		at = b.follow(t.field(gradientField))
	}
	return nil, errDamaged
}

// Modules returns the exported module, and then each gradient. They share the file's bytes.
func Modules(file string) ([]string, error) {
	modules, err := bufferOf(file).modules()
	texts, total := make([]string, len(modules)), 0
	for i, m := range modules {
		texts[i] = file[m.start:][:m.length]
		total += m.length
	}
	if total > len(file) {
		return nil, errDamaged
	}
	return texts, err
}
