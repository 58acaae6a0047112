// Package textfile gives the bytes of an input file at the least cost in time and memory.
package textfile

import (
	"errors"
	"os"

	"github.com/edsrzf/mmap-go"
)

// leastMapped is the size from which mapping a file is cheaper than copying it.
const leastMapped = 4 << 20

// With calls use with the bytes of a file, which are good only until it returns and must not be changed.
// A large file is mapped, so reading past its end panics if another program shortens it meanwhile.
func With(path string, use func(text []byte) error) (err error) {
	if info, err := os.Stat(path); err != nil || info.Size() < leastMapped || !info.Mode().IsRegular() {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return use(text)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	text, err := mmap.Map(file, mmap.RDONLY, 0)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	defer text.Unmap() //nolint:errcheck // nothing was written
	return use(text)
}
