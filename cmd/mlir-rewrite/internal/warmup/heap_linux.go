package warmup

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// frontier is too large to share a page with older objects, so the heap goes on from it.
var frontier *[40 << 10]byte

// backHeap has the kernel supply, on another core, the pages that even the smallest run will fill.
// Their faults take a tenth of it. The advice changes no byte, and the kernel is free to refuse it.
func backHeap() {
	const smallestRun = 1280 << 10
	frontier = new([40 << 10]byte)
	go func() {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, uintptr(unsafe.Pointer(frontier)), smallestRun, unix.MADV_POPULATE_WRITE)
	}()
}
