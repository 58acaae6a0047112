//go:build !unix

package textfile

import (
	"errors"
	"io/fs"
	"os"
)

// Hard links, owners, descriptors and signals are handled only on Unix.

func countLinks(fs.FileInfo) int { return 1 }

func copyOwner(*os.File, fs.FileInfo) error { return nil }

func descriptorOf(string) (descriptor int, ok bool) { return 0, false }

func writeDescriptor(int, []byte) error { return errors.ErrUnsupported }

func delaySignals() (release func()) { return func() {} }
