// Package textfile reads and writes the user's files. A file that it writes holds either the old text or all of the new,
// and keeps its mode, owner, group and links. Where that cannot be done, the file is left alone.
package textfile

import (
	"errors"
	"fmt"
	"os"

	"github.com/edsrzf/mmap-go"
)

// leastMapped is the size from which mapping a file is cheaper than copying it.
const leastMapped = 4 << 20

// ErrChanged says that another program wrote to a file while this one worked on it.
var ErrChanged = errors.New("it was changed by another program during this run")

// With calls use with the bytes of a file, which are good only until it returns and must not be changed.
// A large file is mapped, so the bytes follow another program's changes, and reading past a new end panics.
// If the file has changed, With returns ErrChanged in place of use's error.
func With(path string, use func(text []byte) error) error {
	if info, err := os.Stat(path); err == nil && info.Size() >= leastMapped && info.Mode().IsRegular() {
		return withMapped(path, use)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return use(text)
}

func withMapped(path string, use func(text []byte) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	before, err := file.Stat()
	if err != nil {
		return err
	}
	text, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", path, err)
	}
	defer text.Unmap() //nolint:errcheck // nothing was written

	fault := use(text)
	after, err := file.Stat()
	if err != nil {
		return err
	}
	if after.Size() != before.Size() || !after.ModTime().Equal(before.ModTime()) {
		return fmt.Errorf("cannot read %s: %w", path, ErrChanged)
	}
	return fault
}
