package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"math/big"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nqsat/nqsat/internal/duration"
	"github.com/nqsat/nqsat/internal/engine"
)

const (
	progressDelay = time.Second
	progressTick  = 200 * time.Millisecond
	progressWidth = 20

	clearLine = "\r\x1b[2K"
)

// A progress bar shows on a terminal, once work has gone on for a while.
type progress struct {
	fraction atomic.Uint64          // the bits of a float64
	bounds   atomic.Pointer[string] // of an optimum
	start    time.Time
	stopped  chan struct{}
	drawing  sync.WaitGroup
}

// startProgress returns a bar, which the caller must stop before it prints.
func (c *console) startProgress() *progress {
	p := &progress{start: time.Now(), stopped: make(chan struct{})}
	if !c.quiet && isTerminal(c.stderr) {
		p.drawing.Go(func() { p.draw(c) })
	}
	return p
}

// set tells which part of the work is done, from 0 to 1.
func (p *progress) set(fraction float64) { p.fraction.Store(math.Float64bits(fraction)) }

// setBounds tells the best cost so far, and the bound on it. Either may be nil.
func (p *progress) setBounds(cost, bound *big.Int) {
	var text string
	if cost != nil {
		text += fmt.Sprintf(", best %v", cost)
	}
	if bound != nil {
		text += fmt.Sprintf(", bound %v", bound)
	}
	p.bounds.Store(&text)
}

func (p *progress) get() float64 { return math.Float64frombits(p.fraction.Load()) }

func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
}

// stopAfter is stop for work that ended with err. If it was cut short, that says
// how long it would have gone on, which a log has no bar to show.
func (p *progress) stopAfter(c *console, err error) {
	p.stop()
	failure, elapsed, fraction := engine.FailureOf(err), time.Since(p.start), p.get()
	if (failure == engine.TimedOut || failure == engine.Interrupted) && elapsed >= progressDelay && fraction > 0 &&
		fraction < 1 {
		c.summarize(plain, "Stopped with "+timeLeft(elapsed, fraction)+".")
	}
}

func (p *progress) draw(c *console) {
	for wait := progressDelay; ; wait = progressTick {
		select {
		case <-time.After(wait):
		case <-p.stopped:
			if wait == progressTick {
				_, _ = io.WriteString(c.stderr, clearLine) // a bar is never worth an error
			}
			return
		}
		bounds := cmp.Or(p.bounds.Load(), new(string))
		_, _ = io.WriteString(c.stderr, clearLine+progressLine(time.Since(p.start), p.get())+*bounds)
	}
}

// progressLine has no bar without an estimate, as from a SAT solver: it would seem stuck.
func progressLine(elapsed time.Duration, fraction float64) string {
	soFar := duration.Rough(elapsed) + " so far"
	if fraction <= 0 {
		return soFar
	}
	shown := min(fraction, 0.999)
	bar := strings.Repeat("█", int(shown*progressWidth))
	return fmt.Sprintf("%3d%% |%-*s| %s, %s", int(100*shown), progressWidth, bar, soFar, timeLeft(elapsed, fraction))
}

func timeLeft(elapsed time.Duration, fraction float64) string {
	const year = 365 * 24 * time.Hour
	left := float64(elapsed) * (1 - fraction) / fraction
	if left > float64(year) {
		return "over a year left"
	}
	return "about " + duration.Rough(time.Duration(left)) + " left"
}
