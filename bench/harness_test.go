//go:build unix

package bench

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqsat/nqsat/internal/testkit"
)

// binDir holds the programs that the benchmarks build.
var binDir string

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "nqsat-bench"); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := os.RemoveAll(binDir); err != nil {
		log.Fatal(err)
	}
}

// A usage is what one process cost, and what it said.
type usage struct {
	cpu, wall float64 // seconds
	megabytes float64 // peak resident memory
	exit      int
	stdout    string // the first 64 KiB, trimmed
	stderr    string
}

// nqsat builds the command once for each set of build tags, and returns its path.
func nqsat(b *testing.B, tags ...string) string {
	b.Helper()
	path := filepath.Join(binDir, "nqsat"+strings.Join(tags, "-"))
	if _, err := os.Stat(path); err != nil {
		measure(b, "go", "build", "-C", testkit.Root(), "-tags", strings.Join(tags, ","), "-o", path, "./cmd/nqsat").mustExit(b, 0)
	}
	return path
}

// measure runs a program once.
func measure(b *testing.B, program string, args ...string) usage {
	b.Helper()
	var stdout, stderr head
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	var exited *exec.ExitError
	if err := cmd.Run(); err != nil && !errors.As(err, &exited) {
		b.Fatal(err)
	}
	state := cmd.ProcessState
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" { // macOS counts bytes, the others KiB
		peak *= 1024
	}
	return usage{
		cpu:       (state.UserTime() + state.SystemTime()).Seconds(),
		wall:      time.Since(start).Seconds(),
		megabytes: peak / 1e6,
		exit:      state.ExitCode(),
		stdout:    stdout.text(),
		stderr:    stderr.text(),
	}
}

// median runs a program several times and returns the run of median CPU time.
func median(b *testing.B, times int, program string, args ...string) usage {
	b.Helper()
	runs := make([]usage, times)
	for i := range runs {
		runs[i] = measure(b, program, args...)
	}
	slices.SortFunc(runs, func(x, y usage) int { return cmp.Compare(x.cpu, y.cpu) })
	return runs[times/2]
}

// mustExit stops the benchmark if the run failed: a fast failure is no result.
func (u usage) mustExit(b *testing.B, codes ...int) usage {
	b.Helper()
	if !slices.Contains(codes, u.exit) {
		b.Fatalf("exit code %d, want one of %v: %s", u.exit, codes, u.stderr)
	}
	return u
}

// report prints one figure, in place of the meaningless time per iteration.
func report(b *testing.B, value float64, unit string) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(value, unit)
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}

// A head keeps the start of a stream. The benchmark must stay small, since
// Linux starts a child's peak memory at its parent's.
type head struct{ kept bytes.Buffer }

var _ io.Writer = (*head)(nil)

func (h *head) Write(p []byte) (int, error) {
	h.kept.Write(p[:min(len(p), 64<<10-h.kept.Len())])
	return len(p), nil
}

func (h *head) text() string { return strings.TrimSpace(h.kept.String()) }
