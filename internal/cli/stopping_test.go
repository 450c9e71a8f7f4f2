//go:build unix

package cli_test

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nqsat/nqsat/internal/cli"
)

// Each of these would run for minutes, or for ever on a silent standard input.
func TestEveryCommandCanBeStopped(t *testing.T) {
	var running sync.WaitGroup
	defer running.Wait()
	for _, args := range []string{
		"-n 22 --count", "-n 22 --all", "-n 20 --count --engine sat", "-n 14 --count --engine permute", "-n 60 --engine backtrack",
		"-", "export -n 700 --encoding pairwise", "decode -n 8", "verify", "check - stopping_test.go", "explain -",
	} {
		for code, flags := range map[int]string{3: " --timeout 50ms", 130: ""} {
			running.Go(func() {
				silent, closer := io.Pipe()
				defer func() { _ = closer.Close() }()
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				if code == 130 {
					time.AfterFunc(50*time.Millisecond, cancel)
				}
				if got := cli.Run(ctx, strings.Fields(args+flags), silent, io.Discard, io.Discard); got != code {
					t.Errorf("%s: exit code %d, want %d", args+flags, got, code)
				}
			})
		}
	}
}

func TestSignalsInterruptAndLeaveWholeLines(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		cmd := exec.Command("nqsat", "-n", "20", "--all", "--format", "list")
		pipe, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		out := bufio.NewReader(pipe)
		_, _ = out.Peek(1) // it has started
		_ = cmd.Process.Signal(signal)
		listed, _ := io.ReadAll(out)
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
			t.Errorf("%v: %v", signal, cmd.ProcessState)
		}
		nqsat(string(listed), "verify", "-n", "20").expect(t, 0)
	}
}
