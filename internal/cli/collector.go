package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// delayFirstCollection lets the heap reach 32 MB, not 4, before garbage is first
// collected, so most runs end without paying for it. After that the pace is the
// usual one, and large runs take no more memory.
func delayFirstCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(800)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
