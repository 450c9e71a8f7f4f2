package external

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// A process that has left the solver's group may hold its pipes open for ever.
// After the solver's end, they are read for this long, or longer if the reader is busy.
const pipeGrace = 2 * time.Second

// An ending is how a process ended.
type ending struct {
	state   *os.ProcessState
	readErr error
	tail    string // of both its streams
}

// run runs a program to its end, and gives its standard output to read. If read
// fails or ctx ends, the program is killed. With a grace, the end of ctx first asks it
// to stop, and it is read for so much longer. An error means that it did not run.
func run(
	ctx context.Context, program string, args []string, grace time.Duration, read func(io.Reader) error, env ...string,
) (ending, error) {
	// The pipes are our own, so that Wait returns when the program ends, and not
	// only when the last of its children has closed them.
	stdout, stdoutEnd, err := os.Pipe()
	if err != nil {
		return ending{}, err
	}
	stderr, stderrEnd, err := os.Pipe()
	if err != nil {
		closeAll(stdout, stdoutEnd)
		return ending{}, err
	}
	closePipes := func() { closeAll(stdout, stderr) }
	defer closePipes()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, closePipes) })()

	// Linux sends the parent-death signal when the starting thread ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	cmd := exec.CommandContext(ctx, program, args...)
	if cmd.WaitDelay = grace; grace > 0 {
		cmd.Cancel = func() error { return askToStop(cmd.Process) }
	}
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = stdoutEnd, stderrEnd, ownGroup()
	err = cmd.Start()
	closeAll(stdoutEnd, stderrEnd)
	if err != nil {
		return ending{}, err
	}

	var (
		output, complaints tail
		readErr            error
		readers            sync.WaitGroup
		isBusy             atomic.Bool // the reader is at work on what it has read
	)
	isBusy.Store(true)
	readers.Go(func() {
		defer isBusy.Store(false)
		if readErr = read(io.TeeReader(pipeReader{stdout, &isBusy}, &output)); readErr != nil {
			_ = cmd.Process.Kill() // it may have ended
		}
	})
	readers.Go(func() { _, _ = io.Copy(&complaints, stderr) }) // only for messages

	err = cmd.Wait()
	if grace > 0 && ctx.Err() != nil {
		readers.Wait() // a script may have ended before the solver that it started
	}
	killGroup(cmd.Process.Pid)
	var giveUp func()
	giveUp = func() {
		if isBusy.Load() {
			time.AfterFunc(pipeGrace, giveUp)
		} else {
			closePipes()
		}
	}
	defer time.AfterFunc(pipeGrace, giveUp).Stop()
	readers.Wait()
	if cmd.ProcessState == nil {
		return ending{}, err
	}
	if ctx.Err() != nil && grace == 0 {
		readErr = ctx.Err() // the output may have been cut by us
	}
	return ending{state: cmd.ProcessState, readErr: readErr, tail: lastLines(&output, &complaints)}, nil
}

// A pipeReader takes our own closing of the pipe for its end.
type pipeReader struct {
	pipe   *os.File
	isBusy *atomic.Bool
}

func (r pipeReader) Read(p []byte) (int, error) {
	r.isBusy.Store(false)
	defer r.isBusy.Store(true)
	n, err := r.pipe.Read(p)
	if errors.Is(err, os.ErrClosed) {
		err = io.EOF
	}
	return n, err
}

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close() // nothing is written through them, and they may be closed already
	}
}
