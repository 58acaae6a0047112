package textfile

import (
	"strings"

	"golang.org/x/sys/unix"
)

// copyExtendedAttributes copies access control lists too, which Linux keeps among them.
func copyExtendedAttributes(to, from string) error {
	const mostBytes = 64 << 10 // the kernel's limit, on the list of names and on each value
	// The new file may have inherited a list from its folder.
	_ = unix.Removexattr(to, "system.posix_acl_access")

	buffer := make([]byte, mostBytes)
	size, err := unix.Listxattr(from, buffer)
	if err != nil {
		return nil // the file system has none
	}
	for name := range strings.FieldsFuncSeq(string(buffer[:size]), func(r rune) bool { return r == 0 }) {
		size, err := unix.Getxattr(from, name, buffer)
		if err == nil {
			err = unix.Setxattr(to, name, buffer[:size], 0)
		}
		// The system gives out security labels itself, and may let no one else set them.
		if err != nil && !strings.HasPrefix(name, "security.") {
			return err
		}
	}
	return nil
}
