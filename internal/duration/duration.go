// Package duration words a length of time for people.
package duration

import (
	"fmt"
	"time"
)

// Brief gives a measured time to about three digits: 0.026 ms, 12.3 ms, 1.23 s, 2 min 3 s.
func Brief(d time.Duration) string {
	number, unit := d.Seconds(), "s"
	switch {
	case number >= 59.95:
		return Rough(d)
	case number < 0.9995:
		number, unit = 1000*number, "ms"
	}
	decimals := 3
	for limit := 0.9995; decimals > 0 && number >= limit; limit *= 10 {
		decimals--
	}
	return fmt.Sprintf("%.*f %s", decimals, number, unit)
}

// Rough is Brief without parts of a second, for a clock or an estimate: 5 s, 2 min 3 s, 1 h 20 min.
func Rough(d time.Duration) string {
	switch seconds := d.Round(time.Second) / time.Second; {
	case seconds < 60:
		return fmt.Sprintf("%d s", seconds)
	case seconds < 60*60:
		return fmt.Sprintf("%d min %d s", seconds/60, seconds%60)
	}
	minutes := d.Round(time.Minute) / time.Minute
	return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
}
