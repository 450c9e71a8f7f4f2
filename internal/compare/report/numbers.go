package report

import (
	"math"
	"strconv"
	"time"

	"github.com/nqsat/nqsat/internal/duration"
)

func brief(seconds float64) string { return duration.Brief(time.Duration(math.Round(seconds * 1e9))) }

// threeDigits drops the decimals of a number as it grows: 1.23, 12.3, 123, 1234.
func threeDigits(x float64) string {
	decimals := 2
	for limit := 9.995; decimals > 0 && x >= limit; limit *= 10 {
		decimals--
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// ratio is empty unless both values are known.
func ratio(value, best float64) string {
	if math.IsInf(value, 1) || math.IsInf(best, 1) || min(value, best) <= 0 {
		return ""
	}
	return threeDigits(value/best) + "×"
}

func megabytes(bytes uint64) string {
	if bytes == 0 {
		return ""
	}
	return threeDigits(float64(bytes)/1e6) + " MB"
}

// known is empty for 0, which stands for a figure that a run does not have.
func known[N int | uint64](number N) string {
	if number == 0 {
		return ""
	}
	return strconv.FormatUint(uint64(number), 10)
}
