//go:build unix

package textfile

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"time"
)

func countLinks(info fs.FileInfo) int { return int(info.Sys().(*syscall.Stat_t).Nlink) }

func copyOwner(to *os.File, old fs.FileInfo) error {
	info, err := to.Stat()
	if err != nil {
		return err
	}
	have, want := info.Sys().(*syscall.Stat_t), old.Sys().(*syscall.Stat_t)
	if have.Uid == want.Uid && have.Gid == want.Gid {
		return nil // some file systems refuse even a change to the same owner
	}
	return to.Chown(int(want.Uid), int(want.Gid))
}

// descriptorOf returns the open descriptor that a path names, if it does. The path's folder must be free of links.
func descriptorOf(path string) (descriptor int, ok bool) {
	folder, name := filepath.Split(path)
	descriptor, err := strconv.Atoi(name)
	return descriptor, err == nil && (folder == "/dev/fd/" || folder == fmt.Sprintf("/proc/%d/fd/", os.Getpid()))
}

// writeDescriptor goes on from where the stream is. Opening it again by name would start at the beginning.
func writeDescriptor(descriptor int, text []byte) error {
	duplicate, err := syscall.Dup(descriptor)
	if err != nil {
		return err
	}
	file := os.NewFile(uintptr(duplicate), "")
	_, err = file.Write(text)
	return cmp.Or(err, file.Close())
}

var (
	// writing is held for reading while a temporary file exists.
	writing      sync.RWMutex
	watchSignals sync.Once
)

// delaySignals keeps a signal from ending the program until release is called.
func delaySignals() (release func()) {
	watchSignals.Do(func() {
		signals := make(chan os.Signal, 1)
		for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE} {
			if !signal.Ignored(s) {
				signal.Notify(signals, s)
			}
		}
		go func() { exitAfterWrites((<-signals).(syscall.Signal)) }()
	})
	writing.RLock()
	return writing.RUnlock
}

func exitAfterWrites(s syscall.Signal) {
	writing.Lock()
	// A shell stops its loop only if the program dies of the signal. Go ignores a SIGPIPE that is sent this way.
	if s != syscall.SIGPIPE {
		signal.Reset(s)
		_ = syscall.Kill(os.Getpid(), s)
		time.Sleep(time.Second)
	}
	const statusOfSignals = 128
	os.Exit(statusOfSignals + int(s))
}
