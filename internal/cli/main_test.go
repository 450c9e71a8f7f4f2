package cli_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/nqsat/nqsat/internal/cli"
)

// TestMain puts this test binary on the PATH as nqsat.
func TestMain(m *testing.M) {
	// Under -race, each of hundreds of processes would sleep a second as it exits.
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"nqsat": func() { os.Exit(cli.Main()) }})
}

// TestScripts runs testdata/script. Beside testscript's own commands there is
//
//	exits CODE PROGRAM ARGUMENT...
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		ContinueOnError:     true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", os.Getenv("GORACE"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGUMENT...")
	}
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exited, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exited.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// An outcome is what a command line gave.
type outcome struct {
	code           int
	stdout, stderr string
}

// nqsat runs a command line in this process.
func nqsat(stdin string, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	code := cli.Run(context.Background(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

// expect stops the test unless the exit code is one of those given.
func (o outcome) expect(t *testing.T, codes ...int) outcome {
	t.Helper()
	for _, code := range codes {
		if o.code == code {
			return o
		}
	}
	t.Fatalf("exit code %d, want one of %v: %s", o.code, codes, o.stderr)
	return o
}
