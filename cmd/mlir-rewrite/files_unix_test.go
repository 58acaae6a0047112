//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// padding makes a file take a while to write.
var padding = strings.Repeat("// "+strings.Repeat("-", 1020)+"\n", 256)

// inFolder returns a command that works, and keeps its temporary files, in a new folder with the file in.mlir.
func inFolder(t *testing.T, program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir = t.TempDir()
	command.Env = append(os.Environ(), "TMPDIR="+command.Dir)
	writeFile(t, filepath.Join(command.Dir, "in.mlir"), padding+beforeText)
	return command
}

func requireFailsAndLeavesNoTrace(t *testing.T, command *exec.Cmd, message string) {
	output, _ := command.CombinedOutput()
	require.Equal(t, statusFault, command.ProcessState.ExitCode(), "%s", output)
	require.Contains(t, string(output), message)
	entries, err := os.ReadDir(command.Dir)
	require.NoError(t, err)
	require.Len(t, entries, 1)
	require.True(t, readFile(t, filepath.Join(command.Dir, "in.mlir")) == padding+beforeText, "the input has changed")
}

func TestFullDiskLeavesTheOldFile(t *testing.T) {
	for flags, written := range map[string]string{"-w": "in.mlir", "-o in.mlir": "in.mlir", "-o new.mlir": "new.mlir"} {
		command := inFolder(t, "sh", "-c", `ulimit -f 8; exec mlir-rewrite -e "$0" in.mlir `+flags, dropCopy)
		requireFailsAndLeavesNoTrace(t, command, "cannot write "+written+": file too large")
	}
}

func TestReadOnlyFolderLeavesTheOldFile(t *testing.T) {
	for _, flags := range []string{"-w", "-o=in.mlir"} {
		command := inFolder(t, "mlir-rewrite", "-e", dropCopy, "in.mlir", flags)
		if os.Getuid() == 0 {
			runAsNobody(t, command)
		}
		require.NoError(t, os.Chmod(command.Dir, 0o555))
		t.Cleanup(func() { require.NoError(t, os.Chmod(command.Dir, 0o755)) })
		requireFailsAndLeavesNoTrace(t, command, "cannot write in.mlir: permission denied")
	}
}

// runAsNobody is for root, to whom no folder is read-only.
func runAsNobody(t *testing.T, command *exec.Cmd) {
	const nobody = 65534
	folder := t.TempDir()
	program := filepath.Join(folder, "mlir-rewrite")
	require.NoError(t, os.WriteFile(program, []byte(readFile(t, command.Path)), 0o755))
	for _, path := range []string{folder, filepath.Dir(folder)} {
		require.NoError(t, os.Chmod(path, 0o755))
	}
	command.Path = program
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
}

func TestSignalLeavesEachFileWhole(t *testing.T) {
	const files = 24
	for awaited, signal := range map[int]os.Signal{0: os.Kill, 3: os.Interrupt, 5: syscall.SIGTERM, 8: os.Kill} {
		command := inFolder(t, "mlir-rewrite", "-e", dropCopy, "-j", "4", "-w", ".")
		path := func(i int) string { return filepath.Join(command.Dir, fmt.Sprintf("%02d.mlir", i)) }
		for i := range files {
			writeFile(t, path(i), padding+beforeText)
		}
		require.NoError(t, command.Start())
		ended := make(chan struct{}, 1)
		go func() {
			_ = command.Wait() // fails if it is killed
			ended <- struct{}{}
		}()
		isWhole := func(text string) bool { return text == padding+beforeText || text == padding+afterText }
		text := padding + beforeText
		for text == padding+beforeText && len(ended) == 0 {
			text = readFile(t, path(awaited))
		}
		_ = command.Process.Signal(signal) // it may have ended already
		<-ended
		require.True(t, isWhole(text), "a reader saw half a file")
		require.True(t, readFile(t, path(awaited)) == padding+afterText)
		for i := range files {
			require.True(t, isWhole(readFile(t, path(i))), path(i))
		}
		if signal != os.Kill {
			entries, err := os.ReadDir(command.Dir)
			require.NoError(t, err)
			require.Len(t, entries, files+1, "a temporary file is left")
		}
	}
}

func TestOutputToAnOpenStreamGoesOnFromWhereItIs(t *testing.T) {
	for stream, redirect := range map[string]string{"/dev/stdout": "", "/dev/fd/3": "3>&1 >/dev/null"} {
		command := inFolder(t, "sh", "-c", `{ echo before; mlir-rewrite in.mlir -o `+stream+" "+redirect+`; echo after; } >log`)
		require.NoError(t, command.Run())
		require.True(t, readFile(t, filepath.Join(command.Dir, "log")) == "before\n"+padding+beforeText+"after\n", stream)
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	for _, args := range [][]string{{"in.mlir"}, {"in.mlir", "in.mlir"}, {"--reformat", "in.mlir"}, {"--list"}} {
		reader, writer, err := os.Pipe()
		require.NoError(t, err)
		require.NoError(t, reader.Close())
		var stderr strings.Builder
		command := inFolder(t, "mlir-rewrite", args...)
		command.Stdout = writer
		command.Stderr = &stderr
		require.Error(t, command.Run())
		require.NoError(t, writer.Close())
		require.Empty(t, stderr.String())
	}
}

func TestInPlaceKeepsModesAndUnchangedFiles(t *testing.T) {
	command := inFolder(t, "mlir-rewrite", "-e", dropCopy, "-w", ".")
	changed, unchanged := filepath.Join(command.Dir, "in.mlir"), writeFile(t, filepath.Join(command.Dir, "done.mlir"), afterText)
	require.NoError(t, os.Chmod(changed, 0o671))
	stat := func(path string) os.FileInfo {
		info, err := os.Stat(path)
		require.NoError(t, err)
		return info
	}
	before := stat(unchanged)
	require.NoError(t, command.Run())
	require.True(t, readFile(t, changed) == padding+afterText)
	require.Equal(t, os.FileMode(0o671), stat(changed).Mode())
	require.True(t, os.SameFile(before, stat(unchanged)))
	require.Equal(t, before.ModTime(), stat(unchanged).ModTime())
}
