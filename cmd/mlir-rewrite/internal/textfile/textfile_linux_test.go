package textfile

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mlirrewrite/mlir-rewrite/internal/support/crash"
)

// oldFile makes a file, with the longest name that there can be, that holds "old".
func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), strings.Repeat("a", 255))
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o644))
	return path
}

func requireAloneWith(t *testing.T, path, want string) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, want, string(text))
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	require.Len(t, entries, 1)
}

func TestReplaceKeepsAnotherProgramsChange(t *testing.T) {
	path := oldFile(t)
	require.ErrorIs(t, Replace(path, []byte("odd"), []byte("new")), ErrChanged)
	requireAloneWith(t, path, "old")
	require.NoError(t, Replace(path, []byte("old"), []byte("new")))
	requireAloneWith(t, path, "new")
}

func TestHardLinksAreRefused(t *testing.T) {
	path := oldFile(t)
	require.NoError(t, os.Link(path, filepath.Join(t.TempDir(), "link")))
	require.ErrorContains(t, Write(path, []byte("new")), "it has 2 hard links")
	requireAloneWith(t, path, "old")
}

func TestOwnerAndModeAreKept(t *testing.T) {
	const owner, group, mode = 1234, 4321, 0o750 | os.ModeSetgid
	path := oldFile(t)
	if err := os.Chown(path, owner, group); err != nil {
		t.Skip("only root can give a file away")
	}
	require.NoError(t, os.Chmod(path, mode))
	require.NoError(t, Write(path, []byte("new")))
	info, err := os.Stat(path)
	require.NoError(t, err)
	require.Equal(t, mode, info.Mode())
	require.EqualValues(t, owner, info.Sys().(*syscall.Stat_t).Uid)
	require.EqualValues(t, group, info.Sys().(*syscall.Stat_t).Gid)
}

func TestExtendedAttributesAreKept(t *testing.T) {
	path := oldFile(t)
	if err := syscall.Setxattr(path, "user.origin", []byte("here"), 0); err != nil {
		t.Skip("the file system has no extended attributes")
	}
	require.NoError(t, Write(path, []byte("new")))
	value := make([]byte, len("here"))
	_, err := syscall.Getxattr(path, "user.origin", value)
	require.NoError(t, err)
	require.Equal(t, "here", string(value))
}

func TestMappedFileThatIsCutShort(t *testing.T) {
	path := oldFile(t)
	require.NoError(t, os.Truncate(path, leastMapped))
	err := With(path, func(text []byte) error {
		require.NoError(t, os.Truncate(path, 0))
		return crash.Catch(func() { t.Error("read", bytes.Count(text, []byte("old"))) })
	})
	require.ErrorIs(t, err, ErrChanged)
}
