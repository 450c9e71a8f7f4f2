package report

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/nqsat/nqsat/internal/compare"
)

// A Setting is what a reader needs to repeat a study.
type Setting struct {
	Command        []string
	Version        string // of nqsat
	Start          time.Time
	SolverVersions map[string]string // of the external solvers, as far as they tell
}

// commandLine quotes the command for a POSIX shell.
func (s Setting) commandLine() string {
	const harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/"
	var words []string
	for _, word := range s.Command {
		if word == "" || strings.Trim(word, harmless) != "" {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

type fact struct{ name, value string }

func (s Setting) facts(study *compare.Study) []fact {
	facts := []fact{
		{"Date", s.Start.Format("2006-01-02 15:04 MST")},
		{"Machine", machine()},
		{"Runs", fmt.Sprintf("%d, one at a time; seeds: %d; threads: %d; timeout: %v",
			len(study.Runs), study.Seeds, study.Cores(), study.Timeout)},
		{"Program", s.Version},
		{"gophersat", gophersatVersion()},
	}
	for _, solver := range slices.Sorted(maps.Keys(s.SolverVersions)) {
		facts = append(facts, fact{solver, cmp.Or(s.SolverVersions[solver], "version unknown")})
	}
	return facts
}

// machine names the processor and the memory where the system makes that easy.
func machine() string {
	parts := []string{runtime.GOOS + "/" + runtime.GOARCH, fmt.Sprintf("logical CPUs: %d", runtime.NumCPU())}
	if model := procValue("/proc/cpuinfo", "model name"); model != "" {
		parts = slices.Insert(parts, 0, model)
	}
	var kibibytes float64
	if _, err := fmt.Sscan(procValue("/proc/meminfo", "MemTotal"), &kibibytes); err == nil {
		parts = append(parts, "memory: "+threeDigits(kibibytes*1024/1e9)+" GB")
	}
	return strings.Join(parts, "; ")
}

func procValue(path, key string) string {
	text, _ := os.ReadFile(path) // only Linux has it
	for line := range strings.Lines(string(text)) {
		if name, value, _ := strings.Cut(line, ":"); strings.TrimSpace(name) == key {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func gophersatVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range build.Deps {
			if strings.HasSuffix(module.Path, "/gophersat") {
				return module.Version + ", built in"
			}
		}
	}
	return "built in"
}
