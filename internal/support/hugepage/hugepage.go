// Package hugepage allocates buffers for weights, which are cheaper to touch for the first time in huge pages.
package hugepage

import "unsafe"

const size = 2 << 20

// Make returns n zero bytes.
func Make(n int) []byte {
	if n < 2*size {
		return make([]byte, n)
	}
	// Starting on a boundary spares the first stretch from small pages.
	memory := make([]byte, n+size)
	skip := -int(uintptr(unsafe.Pointer(&memory[0]))) & (size - 1)
	memory = memory[skip : skip+n : skip+n]
	advise(memory)
	return memory
}
