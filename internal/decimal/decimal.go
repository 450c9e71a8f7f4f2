// Package decimal reads and writes exact rational numbers, as the weights of a
// weighted count are.
package decimal

import (
	"math"
	"math/big"
	"regexp"
	"sync"
)

// A number and its exponent are bounded in length, since either could otherwise fill the memory.
const longest = 2000

// number leaves out what package big would read in another base, such as 010/3.
var number = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[+-]?((0|[1-9]\d*)/[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?)$`)
})

// Parse reads a number such as 0.25, 1e-3 or 1/3.
func Parse(text string) (value *big.Rat, ok bool) {
	if len(text) > longest || !number().MatchString(text) {
		return nil, false
	}
	return new(big.Rat).SetString(text)
}

// String writes all the decimal places of a number, or a fraction if they never end.
func String(value *big.Rat) string {
	if places, exact := value.FloatPrec(); exact {
		return value.FloatString(places)
	}
	return value.String()
}

// Log10 is of the absolute value, which may be far outside the range of a float64.
func Log10(value *big.Rat) float64 {
	mantissa := new(big.Float).SetPrec(64).SetRat(value)
	exponent := mantissa.MantExp(mantissa)
	fraction, _ := mantissa.Float64()
	return math.Log10(2*math.Abs(fraction)) + float64(exponent-1)*math.Log10(2)
}
