package chart

import (
	"math"
	"slices"
	"strconv"

	"github.com/nqsat/nqsat/internal/compare"
)

type axis struct {
	title    string
	min, max float64
	isLog    bool
	ticks    []tick
}

type tick struct {
	value float64
	label string // empty for a small tick
}

// fraction returns how far along the axis a value lies, from 0 to 1.
func (a axis) fraction(value float64) float64 {
	value = min(max(value, a.min), a.max)
	if a.isLog {
		return math.Log(value/a.min) / math.Log(a.max/a.min)
	}
	return (value - a.min) / (a.max - a.min)
}

// headroom is the factor by which a logarithmic axis goes past its values.
const headroom = 1.6

// valueAxis spans the values that are known, and at least a factor of ten.
func valueAxis(title string, values []float64, label func(float64) string) axis {
	values = slices.DeleteFunc(values, func(t float64) bool { return t <= 0 || math.IsInf(t, 1) })
	if len(values) == 0 {
		values = []float64{1}
	}
	low := slices.Min(values) / headroom
	return logAxis(title, low, max(10*low, headroom*slices.Max(values)), label)
}

func timeLabel(seconds float64) string {
	if seconds < 1 {
		return decimal(seconds*1000) + " ms"
	}
	return decimal(seconds) + " s"
}

func countLabel(count float64) string {
	prefixes := []string{"", " k", " M", " G", " T"}
	for count >= 1000 && len(prefixes) > 1 {
		count, prefixes = count/1000, prefixes[1:]
	}
	return decimal(count) + prefixes[0]
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 32) }

// logAxis labels the powers of ten, and on a short axis their doubles and halves too.
func logAxis(title string, low, high float64, label func(float64) string) axis {
	a := axis{title: title, min: low, max: high, isLog: true}
	isShort := high/low < 200
	for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power++ {
		for digit := 1; digit < 10; digit++ {
			t := tick{value: float64(digit) * math.Pow10(power)}
			if digit == 1 || isShort && (digit == 2 || digit == 5) {
				t.label = label(t.value)
			}
			if low <= t.value && t.value <= high {
				a.ticks = append(a.ticks, t)
			}
		}
	}
	return a
}

const mostTicks = 12

// groupAxis spans the groups, which are in rising order. It is logarithmic if
// half of them would crowd into the first tenth.
func groupAxis(title string, groups []compare.Group) axis {
	if len(groups) == 0 {
		return wholeAxis(title, 0, 1)
	}
	first, halfway, last := groups[0].At, groups[(len(groups)-1)/2].At, groups[len(groups)-1].At
	if first > 0 && last >= 20*first && 10*(halfway-first) <= last-first {
		return logAxis(title, float64(first)/1.2, float64(last)*1.2, decimal)
	}
	a := wholeAxis(title, first, last)
	if len(groups) <= mostTicks && areEvenlySpaced(groups) {
		a.ticks = nil
		for _, g := range groups {
			a.ticks = append(a.ticks, tick{float64(g.At), g.Name})
		}
	}
	return a
}

func areEvenlySpaced(groups []compare.Group) bool {
	for i := 2; i < len(groups); i++ {
		if groups[i].At-groups[i-1].At != groups[1].At-groups[0].At {
			return false
		}
	}
	return true
}

// wholeAxis spans whole numbers, with a tick at round ones.
func wholeAxis(title string, first, last int) axis {
	room := 0.04 * float64(max(last-first, 1))
	a := axis{title: title, min: float64(first) - room, max: float64(last) + room}
	step := 1
	for i := 0; (last-first)/step >= mostTicks; i++ {
		step = step * [...]int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10, 20, ...
	}
	for at := (first + step - 1) / step * step; at <= last; at += step {
		a.ticks = append(a.ticks, tick{float64(at), strconv.Itoa(at)})
	}
	return a
}

func shareAxis() axis {
	a := axis{title: "share", min: -0.04, max: 1.04}
	for percent := 0; percent <= 100; percent += 25 {
		a.ticks = append(a.ticks, tick{float64(percent) / 100, strconv.Itoa(percent) + "%"})
	}
	return a
}
