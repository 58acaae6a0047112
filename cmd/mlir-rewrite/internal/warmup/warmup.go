// Package warmup spares a short run the cost of growing its stack and heap a step at a time.
// It acts on the whole process, so only the command uses it, and never the library.
package warmup

import "runtime"

// Start is called first in main. It changes nothing but the time that the run takes.
func Start() {
	backHeap()
	growStack()
}

// growStack makes room for the parsers while the stack is empty. Moving a deep one takes a twentieth of a small run.
//
//go:noinline
func growStack() {
	var room [20 << 10]byte
	runtime.KeepAlive(&room)
}
