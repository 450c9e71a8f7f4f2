package compare

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
)

const (
	// A child keeps its own timeout. One that is still there after overtime is told to stop.
	overtime = 2 * time.Second
	// Once told, it has stopGrace to end its external solver, and is then killed.
	stopGrace = 300 * time.Millisecond
)

// FitsTimeout reports whether a run may have been made with the study's timeout.
func (s *Study) FitsTimeout(run *Run) bool {
	if run.Status == Timeout {
		return s.Timeout-time.Microsecond <= run.Wall && run.Wall <= s.Timeout+2*overtime
	}
	return !run.Solved() || run.Stats.EncodeTime+run.Stats.SolveTime <= s.Timeout+overtime
}

// measure makes a run in a child process, fills in how it went, and returns the
// answer that it gives, if any. An error means that the study cannot go on.
func (r *runner) measure(ctx context.Context, run *Run, text []byte) (*kind.Answer, error) {
	limited, cancel := context.WithDeadline(ctx, time.Now().Add(r.Timeout).Add(overtime))
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := r.command(limited, run, text)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr

	// Linux sends the parent-death signal when the starting thread ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	start := time.Now()
	err := cmd.Run()
	run.Wall = time.Since(start)

	state := cmd.ProcessState
	var said reply
	if json.Unmarshal(stdout.Bytes(), &said) != nil {
		said = reply{}
	}
	if said.Failure == engine.Interrupted || said.Status == "" && said.Failure == "" {
		// Ctrl-C reaches the child too, and may end it before we hear of it.
		select {
		case <-ctx.Done():
		case <-time.After(stopGrace):
		}
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case state == nil:
		return nil, fmt.Errorf("starting a run: %w", err)
	}
	run.CPU = state.UserTime() + state.SystemTime()
	r.interpret(run, said, fmt.Sprintf("(%v) %s", state, &stderr))
	return said.Answer, nil
}

func (r *runner) command(ctx context.Context, run *Run, text []byte) *exec.Cmd {
	cmd := exec.CommandContext(ctx, r.Program, ChildCommand, r.job(run))
	cmd.Args[0] = "nqsat"
	if text != nil {
		cmd.Stdin = bytes.NewReader(text)
	}
	// Whatever a killed child leaves goes with the scratch folder.
	cmd.Env = append(os.Environ(), "TMPDIR="+r.scratch, "TMP="+r.scratch)
	cmd.Env = append(cmd.Env, "GOMAXPROCS="+strconv.Itoa(run.Threads)) // holds for the garbage collector too
	cmd.SysProcAttr = stopWithParent()
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = stopGrace
	return cmd
}

func (r *runner) job(run *Run) string {
	c := run.Contestant
	j := job{
		Options: kind.Options{
			Goal: r.askedGoal(), Engine: c.Engine, Solver: c.satSolver(),
			Encoding: c.Encoding, CardEncoding: c.CardEncoding, PBEncoding: c.PBEncoding,
			Seed: uint64(run.Seed), Threads: run.Threads, NoCheck: true,
		},
		Spec: run.Instance.spec, Name: run.Instance.Name, HasFile: run.Instance.text != nil, Timeout: r.Timeout,
	}
	if run.Instance.family.hasIntegers {
		j.Spec.IntEncoding = c.IntEncoding
	}
	text, _ := json.Marshal(j) // it is plain data
	return string(text)
}

// interpret fills in a run from the child's reply, or from how it ended without one.
func (r *runner) interpret(run *Run, said reply, ending string) {
	run.Stats, run.Method, run.PeakBytes = said.Stats, said.method(run.Contestant), said.PeakBytes
	switch {
	case said.Failure == engine.Wrong:
		run.Status, run.Note = Wrong, oneLine(said.Message)
	case said.Failure == engine.Refused:
		run.Status, run.Note = Refused, oneLine(said.Message)
	case said.Failure == "" && (said.Status == engine.Sat || said.Status == engine.Unsat):
		run.setAnswer(said.Result)
	case said.Failure == engine.TimedOut || run.Wall >= r.Timeout:
		run.Status = Timeout
	case said.Failure != "":
		run.Status, run.Note = Failed, oneLine(said.Message)
	default:
		run.Status, run.Note = Failed, oneLine("nqsat ended without an answer "+ending)
	}
}

// method names what the contestant left to nqsat to choose.
func (r reply) method(c Contestant) string {
	var chosen []string
	if c.Engine == kind.Auto && r.Engine != "" {
		chosen = addNew(append(chosen, string(r.Engine)), r.Solver)
	}
	if r.Encoding != "" && (c.Encoding == "" || c.Encoding == encode.Auto) {
		chosen = append(chosen, string(r.Encoding))
	}
	if r.Method != "" && r.Method != string(r.Engine) {
		chosen = append(chosen, r.Method)
	}
	return strings.Join(chosen, " ")
}

func oneLine(message string) string {
	const longest = 300
	line := []rune(strings.Join(strings.Fields(message), " "))
	if len(line) > longest {
		return string(line[:longest]) + "..."
	}
	return string(line)
}
