package cli

import (
	"io"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
)

const (
	progressDelay = time.Second
	progressTick  = 200 * time.Millisecond
	progressSteps = 10_000

	clearLine = "\r\x1b[2K"
)

// A progress bar shows on a terminal, once work has gone on for a while.
type progress struct {
	fraction atomic.Uint64 // the bits of a float64
	hint     string
	stopped  chan struct{}
	drawing  sync.WaitGroup
}

// startProgress returns a bar, which the caller must stop before it prints.
// A hint, if there is one, shows for as long as there is no estimate.
func (c *console) startProgress(hint string) *progress {
	p := &progress{stopped: make(chan struct{})}
	if hint != "" {
		p.hint = " (" + hint + ")"
	}
	if !c.quiet && isTerminal(c.stderr) {
		p.drawing.Go(func() { p.draw(c) })
	}
	return p
}

// set tells which part of the work is done, from 0 to 1.
func (p *progress) set(fraction float64) { p.fraction.Store(math.Float64bits(fraction)) }

func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
}

func (p *progress) draw(c *console) {
	start := time.Now()
	bar := progressbar.NewOptions(progressSteps,
		progressbar.OptionSetWriter(c.stderr), progressbar.OptionSetWidth(30), progressbar.OptionUseANSICodes(true),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	for wait := progressDelay; ; wait = progressTick {
		select {
		case <-time.After(wait):
		case <-p.stopped:
			if wait == progressTick {
				_, _ = io.WriteString(c.stderr, clearLine) // a bar is never worth an error
			}
			return
		}
		fraction := math.Float64frombits(p.fraction.Load())
		if fraction == 0 { // no estimate, as from a SAT solver: a bar would seem stuck
			_, _ = io.WriteString(c.stderr, clearLine+timeLeft(time.Since(start), 0)+p.hint)
			continue
		}
		_ = bar.Set(min(int(fraction*progressSteps), progressSteps-1))
		bar.Describe(timeLeft(time.Since(start), fraction))
	}
}

func timeLeft(elapsed time.Duration, fraction float64) string {
	const year = 365 * 24 * time.Hour
	text := elapsed.Round(time.Second).String() + " so far"
	switch left := float64(elapsed) * (1 - fraction) / fraction; {
	case fraction <= 0:
		return text
	case left > float64(year):
		return text + ", over a year left"
	default:
		return text + ", " + time.Duration(left).Round(time.Second).String() + " left"
	}
}
