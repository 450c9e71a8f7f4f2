package testkit

import (
	"runtime"
	"testing"
)

// Cores lets a test run so many threads, even on a machine with fewer cores.
func Cores(t testing.TB, count int) {
	before := runtime.GOMAXPROCS(count)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}
