package hugepage

import "golang.org/x/sys/unix"

// advise gives a hint, which the kernel is free to refuse.
func advise(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
