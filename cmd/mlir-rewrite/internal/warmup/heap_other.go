//go:build !linux

package warmup

func backHeap() {}
