package textfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

// Write makes or replaces a file, whose text may come in pieces. The path may also name a device, a pipe or an open stream such as /dev/stdout.
func Write(path string, text ...[]byte) error {
	return describe(path, write(path, text))
}

// Replace is like Write for a regular file that was read earlier. It fails with ErrChanged unless the file still holds old.
func Replace(path string, old []byte, text ...[]byte) error {
	return describe(path, replaceIfSame(path, old, text))
}

// describe names the file as the user did, since the error may name a temporary one.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	switch err.(type) { //nolint:errorlint // one that is wrapped has been described already
	case *fs.PathError, *os.LinkError:
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func write(path string, text [][]byte) error {
	path, err := Resolve(path)
	if err != nil {
		return err
	}
	if descriptor, ok := descriptorOf(path); ok {
		return writeDescriptor(descriptor, joined(text))
	}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(path, nil, text, nil)
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return os.WriteFile(path, joined(text), newFileMode)
	}
	return replace(path, old, text, nil)
}

func replaceIfSame(path string, oldText []byte, text [][]byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	old, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	return replace(path, old, text, func() error { return checkHolds(path, oldText) })
}

func joined(pieces [][]byte) []byte {
	if len(pieces) == 1 {
		return pieces[0]
	}
	return slices.Concat(pieces...)
}

// checkHolds compares a little at a time, since the file may take much of the memory.
func checkHolds(path string, text []byte) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	for buf := make([]byte, min(len(text)+1, 1<<20)); ; {
		n, err := file.Read(buf)
		switch {
		case !bytes.HasPrefix(text, buf[:n]) || errors.Is(err, io.EOF) && n < len(text):
			return ErrChanged
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		text = text[n:]
	}
}

// Resolve returns the absolute path, free of symbolic links, of a file that need not exist yet.
// It stops at the name of an open descriptor, such as /dev/fd/1.
func Resolve(path string) (string, error) {
	const mostLinks, separator = 255, string(filepath.Separator)
	folder, err := os.Getwd()
	if err != nil && !filepath.IsAbs(path) {
		return "", err
	}
	for range mostLinks {
		if !filepath.IsAbs(path) {
			path = folder + separator + path // Join would drop a ".." that follows a link
		}
		parent, name := filepath.Split(path)
		folder, err = filepath.EvalSymlinks(parent)
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		if _, isOpen := descriptorOf(path); isOpen || err != nil {
			return path, nil
		}
		path = target
	}
	return "", errors.New("too many levels of symbolic links")
}

const newFileMode = 0o666

// replace writes text beside path, and renames it over the old file if there is one. lastCheck, unless nil, may forbid that.
func replace(path string, old fs.FileInfo, text [][]byte, lastCheck func() error) error {
	mode := fs.FileMode(newFileMode)
	if old != nil {
		if old.Mode()&0o200 == 0 {
			return errors.New("it is read-only")
		}
		if links := countLinks(old); links > 1 {
			return fmt.Errorf("it has %d hard links, and the others would keep the old text", links)
		}
		mode = 0o600 // the text may be private
	}

	defer delaySignals()()
	// The name is not made from the file's, which may be as long as a name can be.
	temporary := filepath.Join(filepath.Dir(path), fmt.Sprintf(".mlir-rewrite-%x", rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(temporary) //nolint:errcheck // it is gone if all went well

	for i := 0; i < len(text) && err == nil; i++ {
		_, err = file.Write(text[i])
	}
	if err == nil && old != nil {
		err = copyMetadata(file, path, old)
	}
	err = cmp.Or(err, file.Sync(), file.Close())
	if err == nil && lastCheck != nil {
		err = lastCheck()
	}
	if err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

func copyMetadata(to *os.File, path string, old fs.FileInfo) error {
	// The owner comes first, since changing it clears the set-user-ID bit.
	if err := copyOwner(to, old); err != nil {
		return fmt.Errorf("its owner and group cannot be kept: %w", errors.Unwrap(err))
	}
	if err := copyExtendedAttributes(to.Name(), path); err != nil {
		return fmt.Errorf("its extended attributes cannot be kept: %w", err)
	}
	return to.Chmod(old.Mode())
}
