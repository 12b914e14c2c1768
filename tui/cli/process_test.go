//go:build unix

package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"gainfield/presets"
	"gainfield/tui/store"
)

// gainfield returns the real program, which TestMain has put on the path.
func gainfield(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "gainfield", args...)
	cmd.Env = append(os.Environ(), "TERM=xterm-256color", "GORACE=atexit_sleep_ms=0", "XDG_STATE_HOME="+t.TempDir())
	return cmd
}

// onTerminal starts a command on a terminal that answers no queries and has no size.
func onTerminal(t *testing.T, cmd *exec.Cmd) *os.File {
	t.Helper()
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Skip("no pseudo-terminal here:", err)
	}
	t.Cleanup(func() { terminal.Close() })
	return terminal
}

func readUntil(t *testing.T, from io.Reader, want string) {
	t.Helper()
	var seen strings.Builder
	for !strings.Contains(seen.String(), want) {
		if _, err := io.CopyN(&seen, from, 1); err != nil {
			t.Fatalf("%q never came: %v\n%q", want, err, seen.String())
		}
	}
}

func TestTheRealProgramTrainsOnATerminalAndRestoresIt(t *testing.T) {
	cmd := gainfield(t, "stereo", "--run")
	terminal := onTerminal(t, cmd)
	readUntil(t, terminal, "running")
	if _, err := terminal.WriteString("q"); err != nil {
		t.Fatal(err)
	}
	readUntil(t, terminal, "\x1b[?1049l")
	go io.Copy(io.Discard, terminal) //nolint:errcheck // only so that the program is not held up
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestLongTrainingShowsProgressAndIsSavedOnInterrupt(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.npz")
	cmd := gainfield(t, "train", "stereo", "--steps", "1e12", "--out", file)
	terminal := onTerminal(t, cmd)
	readUntil(t, terminal, "of 1,000,000,000,000 steps")
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	readUntil(t, terminal, "interrupted at step")
	if got := status(cmd.Wait()); got != exitInterrupted {
		t.Errorf("the exit status is %d", got)
	}
	if _, r, err := presets.OpenRun(file); err != nil || r.Step() == 0 {
		t.Errorf("the file does not hold the run so far: %v", err)
	}
}

func TestASignalEndsTheWorkbenchAndKeepsTheRun(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM} {
		state, cmd := t.TempDir(), gainfield(t, "stereo")
		cmd.Env = append(cmd.Env, "XDG_STATE_HOME="+state)
		terminal := onTerminal(t, cmd)
		readUntil(t, terminal, "paused")
		_, err := terminal.WriteString("e")
		readUntil(t, terminal, "done")
		go io.Copy(io.Discard, terminal) //nolint:errcheck // only so that the program is not held up
		if err := errors.Join(err, cmd.Process.Signal(signal), cmd.Wait()); err != nil {
			t.Fatal(err)
		}
		kept, err := (&store.Store{State: filepath.Join(state, "gainfield")}).Recent(9)
		if err != nil || len(kept) != 1 || kept[0].Step != 100_000 {
			t.Errorf("after %v, it has kept %v: %v", signal, kept, err)
		}
	}
}

func TestAnInterruptedSweepKeepsItsFinishedRows(t *testing.T) {
	cmd := gainfield(t, "sweep", "stereo", "--steps", "100", "--seeds", "1000000", "--measure", "test_error", "--csv")
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	rows := -1 // the header is none
	for lines := bufio.NewScanner(out); lines.Scan(); rows++ {
		if strings.Count(lines.Text(), ",") != 5 {
			t.Errorf("a row is %q", lines.Text())
		}
		if rows == 3 && cmd.Process.Signal(os.Interrupt) != nil {
			t.Fatal("the sweep has gone")
		}
	}
	if got := status(cmd.Wait()); got != exitInterrupted || !strings.Contains(complaints.String(), fmt.Sprintf("interrupted after %d of", rows)) {
		t.Errorf("after %d rows the exit status is %d: %s", rows, got, complaints.String())
	}
}
