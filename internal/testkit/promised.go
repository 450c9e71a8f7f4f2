package testkit

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Promised holds features against the file that lists the promised ones, a line
// each. No line may go. A new feature must be added to the file by hand, so that
// nothing becomes a promise by accident.
func Promised(tb testing.TB, path string, features []string) {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	promised := strings.Split(strings.TrimSpace(string(text)), "\n")
	if broken := without(promised, features); broken != "" {
		tb.Errorf("%s promises these, and they are gone or changed:\n%s", path, broken)
	}
	if added := without(features, promised); added != "" {
		tb.Errorf("these are new; if they are to be kept for ever, add them to %s:\n%s", path, added)
	}
}

func without(lines, others []string) string {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "\n")
}
