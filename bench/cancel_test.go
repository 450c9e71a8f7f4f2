//go:build unix

package bench

import (
	"strings"
	"testing"
	"time"
)

// BenchmarkCancel gives how long the process outlives its --timeout, at worst
// over several timeouts. An engine that cannot be stopped has a grace period of
// 400 ms, so a smaller figure is the engine's own.
func BenchmarkCancel(b *testing.B) {
	for name, args := range map[string]string{
		"sat/count":    "-n 16 --count --engine sat",
		"sat/n=1000":   "-n 1000 --engine sat",
		"hybrid":       "-n 10000000",
		"native/all":   "-n 30 --all --format list",
		"native/count": "-n 24 --count",
		"native/first": "-n 10000000 --queen 1,1 --engine native",
		"backtrack":    "-n 64 --engine backtrack",
	} {
		b.Run(name, func(b *testing.B) {
			late := 0.0
			for timeout := 100 * time.Millisecond; timeout < time.Second; timeout += 100 * time.Millisecond {
				run := measure(b, nqsat(b), append(strings.Fields(args), "--timeout", timeout.String())...).mustExit(b, 0, 3)
				if run.exit == 3 {
					late = max(late, run.wall-timeout.Seconds())
				}
			}
			report(b, 1000*late, "ms-late")
		})
	}
}
