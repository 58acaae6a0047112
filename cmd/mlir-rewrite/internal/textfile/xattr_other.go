//go:build !linux

package textfile

func copyExtendedAttributes(_, _ string) error { return nil }
