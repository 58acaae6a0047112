package hugepage

import "golang.org/x/sys/unix"

// The kernel is free to refuse either hint.

func advise(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }

// Fetch has the kernel supply the pages of memory from Make now. It changes no byte, so others may use them meanwhile.
func Fetch(memory []byte) { _ = unix.Madvise(memory, unix.MADV_POPULATE_WRITE) }
