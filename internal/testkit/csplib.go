package testkit

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// An Instance is a published problem whose answer is known.
type Instance struct {
	Path      string
	Diagonals int // how many of the file's excluded diagonals count; 0 if it lists none
	Solvable  bool
}

// BenchmarkInstances returns the CSPLib instances that are measured, and skips
// the test if the published data is not there.
func BenchmarkInstances(tb testing.TB) []Instance {
	tb.Helper()
	return instances(tb, "benchmark.tsv")
}

// PublishedInstances is like BenchmarkInstances for all that have a verdict.
func PublishedInstances(tb testing.TB) []Instance {
	tb.Helper()
	return instances(tb, "answers.tsv")
}

func instances(tb testing.TB, name string) []Instance {
	tb.Helper()
	path := Shared(tb, "data/csplib/"+name)
	table, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	var list []Instance
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Fields(row)
		diagonals, _ := strconv.Atoi(fields[1]) // "-" is none
		list = append(list, Instance{filepath.Join(filepath.Dir(path), fields[0]), diagonals, fields[2] == "sat"})
	}
	return list
}
