// Package hugepage allocates large buffers that are cheap to touch for the first time.
// With pages of 4 KiB, the faults of a large file's text and IR take a quarter of a run.
package hugepage

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

// Size is the size of a huge page. Smaller buffers gain nothing.
const Size = 2 << 20

// Make returns n zero bytes.
func Make(n int) []byte {
	if n < 2*Size {
		return make([]byte, n)
	}
	// Starting on a boundary spares the first stretch from small pages.
	memory := make([]byte, n+Size)
	skip := -int(uintptr(unsafe.Pointer(&memory[0]))) & (Size - 1)
	memory = memory[skip : skip+n : skip+n]
	advise(memory)
	return memory
}

var reserved atomic.Int64

// Reserve puts the next n bytes of the process's heap, which should be nearly empty, in huge pages.
// Only those that come to be used take memory.
func Reserve(n int) {
	// Once it is collected, its pages serve whatever is allocated next.
	runtime.KeepAlive(Make(n))
	runtime.GC()
	reserved.Store(int64(n))
}

// Reserved returns what Reserve was given, or 0.
func Reserved() int { return int(reserved.Load()) }

// MakeOf returns n zero records, which must hold no pointers.
func MakeOf[T any](n int) []T { return As[T](Make(n * int(unsafe.Sizeof(*new(T))))) }

// As returns memory as records, which must hold no pointers.
func As[T any](memory []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory))), len(memory)/int(unsafe.Sizeof(*new(T))))
}
