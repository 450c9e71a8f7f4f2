package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Root returns the top folder of the repository.
func Root() string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(thisFile), "..", "..")
}

// Shared returns the path of name in the folder of published data that may lie
// beside the repository, and skips the test if it is not there.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("no published data: %v", err)
	}
	return path
}

// Program returns the path of an installed program. Without it the test is
// skipped, or fails if NQSAT_REQUIRE_PROGRAMS is set, as it is by .ci/run.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		if os.Getenv("NQSAT_REQUIRE_PROGRAMS") != "" {
			tb.Fatal(err)
		}
		tb.Skip(err)
	}
	return path
}

// Slow skips the test unless NQSAT_SLOW_TESTS is set, as it is by .ci/run.
func Slow(tb testing.TB) {
	tb.Helper()
	if os.Getenv("NQSAT_SLOW_TESTS") == "" {
		tb.Skip("slow: set NQSAT_SLOW_TESTS=1 to run it")
	}
}
