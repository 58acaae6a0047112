//go:build !linux

package hugepage

func advise([]byte) {}

// Fetch does nothing here.
func Fetch([]byte) {}
