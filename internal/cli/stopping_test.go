//go:build unix

package cli_test

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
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

// The MaxSAT Evaluation ends a run with SIGTERM, and then wants the best model.
func TestACompetitionGetsTheBestModelAfterSIGTERM(t *testing.T) {
	cmd := exec.Command("nqsat", "-", "--format", "competition")
	cmd.Stdin = strings.NewReader(pigeons())
	pipe, err := cmd.StdoutPipe()
	if err := cmp.Or(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	out := bufio.NewReader(pipe)
	_, _ = out.Peek(1) // it has a model
	_ = cmd.Process.Signal(syscall.SIGTERM)
	said, _ := io.ReadAll(out)
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 10 || !regexp.MustCompile(`^(o \d+\n)+s SATISFIABLE\nv [01]{420}\n`).Match(said) {
		t.Errorf("%v after %s", cmd.ProcessState, said)
	}
}

func TestAReaderThatLeavesChangesNoVerdict(t *testing.T) {
	for args, want := range map[string]int{
		"-n 3 --all --format competition": 20, "-n 3 --all --format json": 1, "-n 14 --all": 0, "-n 8": 0,
		"-n 24 --count --timeout 1ms --format json": 3, "export -n 200": 0,
	} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		_ = reader.Close()
		if got := cli.Run(t.Context(), strings.Fields(args), nil, writer, io.Discard); got != want {
			t.Errorf("%s: exit code %d, want %d", args, got, want)
		}
		_ = writer.Close()
	}
}

// The process gives up on its reader while the pipe is full.
func TestAStoppedListEndsWithAWholeBoard(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems take less of a write at once")
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("nqsat", "-n", "16", "--all", "--format", "list")
	cmd.Stdout = writer
	if err := cmp.Or(cmd.Start(), writer.Close()); err != nil {
		t.Fatal(err)
	}
	out := bufio.NewReader(reader)
	_, _ = out.Peek(1)
	time.Sleep(200 * time.Millisecond)
	_ = cmd.Process.Signal(os.Interrupt)
	_ = cmd.Wait()
	listed, _ := io.ReadAll(out)
	if !bytes.HasSuffix(listed, []byte("\n")) {
		t.Errorf("the list ends in %q", listed[max(0, len(listed)-40):])
	}
	nqsat(string(listed), "verify", "-n", "16").expect(t, 0)
}

func TestATimeoutWhileReadingIsUnknown(t *testing.T) {
	silent, closer := io.Pipe()
	defer func() { _ = closer.Close() }()
	var out strings.Builder
	if code := cli.Run(t.Context(), strings.Fields("- --format competition --timeout 1ms"), silent, &out, io.Discard); code != 0 || out.String() != "s UNKNOWN\n" {
		t.Errorf("exit code %d after %q", code, &out)
	}
}
