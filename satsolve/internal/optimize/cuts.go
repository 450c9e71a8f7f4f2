package optimize

import (
	"cmp"
	"math"
	"slices"
)

// A cut is a row that every model satisfies, but the relaxation's optimum does not.
// Each comes from whole multiples of rows by mixed-integer rounding (Marchand and
// Wolsey, Operations Research 49, 2001). Floating point only picks the multiples.
type cut struct {
	entries []entry
	degree  int64
	depth   float64 // the distance from x
}

const (
	cutsPerRound   = 100
	leastDepth     = 0.01
	maxDenominator = 30
	maxCutTotal    = 1 << 30
)

// cuts returns the deepest that single rows, the lines of the tableau and cliques give.
func (s *simplex) cuts(goOn func() bool) []cut {
	var found []cut
	for i := range s.rows {
		if r := &s.rows[i]; goOn() && r.total < maxCutTotal && len(r.entries) > 0 && abs(r.entries[0].coefficient) > 1 {
			var divisors []int64
			for _, e := range r.entries {
				if isFractional(s.x[e.index]) && len(divisors) < 8 {
					divisors = append(divisors, abs(e.coefficient))
				}
			}
			found = append(found, s.deepestCut(r.entries, r.degree, slices.Compact(divisors)))
		}
	}
	for i, line := range s.tableau {
		if isFractional(s.x[s.basic[i]]) && goOn() {
			found = append(found, s.gomory(line, +1), s.gomory(line, -1))
		}
	}
	found = append(found, s.cliqueCuts()...)
	found = slices.DeleteFunc(found, func(c cut) bool { return c.depth < leastDepth })
	slices.SortStableFunc(found, func(a, b cut) int { return cmp.Compare(b.depth, a.depth) })
	found = slices.CompactFunc(found, func(a, b cut) bool {
		return a.degree == b.degree && slices.Equal(a.entries, b.entries)
	})
	return found[:min(len(found), cutsPerRound)]
}

func isFractional(x float64) bool { return math.Abs(x-math.Round(x)) > tolerance }

// gomory sums the rows that make a line, over a small common denominator if they have
// one. Whole multiples do not matter to the rounding, so they are left out.
func (s *simplex) gomory(line []float64, sign float64) cut {
	var multipliers []multiplier
	for j, v := range s.nonbasic {
		if v < 0 && isFractional(line[j]*s.rows[^v].scale) {
			multipliers = append(multipliers, multiplier{^v, sign * line[j] * s.rows[^v].scale})
		}
	}
	s.steps += uint64(8 * len(line))
	denominator := 2.0
	for slices.ContainsFunc(multipliers, func(y multiplier) bool { return isFractional(y.times * denominator) }) {
		if denominator++; denominator > maxDenominator {
			denominator = 720720 // the least multiple of 1 to 16
			break
		}
	}
	sum, degree, total := make([]int64, len(s.x)), int64(0), 0.0
	for _, y := range multipliers {
		r, times := &s.rows[y.row], math.Round((y.times-math.Floor(y.times))*denominator)
		if total += times * r.total; !(total < maxCutTotal) {
			return cut{}
		}
		degree += int64(times) * r.degree
		for _, e := range r.entries {
			sum[e.index] += int64(times) * e.coefficient
		}
		s.steps += uint64(len(r.entries))
	}
	var entries []entry
	for v, coefficient := range sum {
		if coefficient != 0 {
			entries = append(entries, entry{int32(v), coefficient})
		}
	}
	return s.deepestCut(entries, degree, []int64{int64(denominator)})
}

func (s *simplex) deepestCut(entries []entry, degree int64, divisors []int64) (best cut) {
	for _, divisor := range divisors {
		for _, threshold := range [...]float64{0.5, tolerance, 1 - tolerance} {
			if c := s.roundRow(entries, degree, divisor, threshold); c.depth > best.depth {
				best = c
			}
		}
	}
	return best
}

// roundRow works at the root. It first puts 1 − z for each variable that is above the
// threshold. Then Σ a·z ≥ b, with b = q·d + r, becomes Σ (r·⌊a/d⌋ + min(r, a mod d))·z
// ≥ r·(q + 1). For example, 2x + 2y + 2z ≥ 3 with d = 2 becomes x + y + z ≥ 2.
func (s *simplex) roundRow(entries []entry, degree, divisor int64, threshold float64) (c cut) {
	s.steps += 30 * uint64(len(entries))
	for _, e := range entries {
		if value := s.values[e.index]; value == 1 || value == open && s.x[e.index] > threshold {
			degree -= e.coefficient
		}
	}
	quotient, rest := divide(degree, divisor)
	if rest == 0 {
		return cut{}
	}
	round := func(a int64) int64 {
		q, r := divide(a, divisor)
		return rest*q + min(rest, r)
	}
	c.degree = rest * (quotient + 1)
	var sum, squares float64
	for _, e := range entries {
		x, a := s.x[e.index], round(e.coefficient)
		if s.values[e.index] != open {
			continue
		} else if x > threshold {
			a = -round(-e.coefficient)
			c.degree += a
		}
		if a != 0 {
			c.entries = append(c.entries, entry{e.index, a})
			sum, squares = sum+x*float64(a), squares+float64(a)*float64(a)
		}
	}
	c.depth = (float64(c.degree) - sum) / math.Sqrt(max(squares, 1))
	return c
}

// divide rounds down, so the rest is never negative.
func divide(a, b int64) (quotient, rest int64) {
	if a%b < 0 {
		return a/b - 1, a%b + b
	}
	return a / b, a % b
}

// cliqueCuts looks for choices that exclude each other by propagation, and of which x
// takes more than one in all. It works at the root.
func (s *simplex) cliqueCuts() (found []cut) {
	const longest = 30
	limit := s.steps + 1e6 + 4*uint64(len(s.tableau)*len(s.nonbasic))
	for i := 0; i < 2*len(s.basic) && s.steps < limit; i++ {
		first := choice{s.basic[i/2], int8(i % 2)}
		if !isFractional(s.x[first.variable]) {
			continue
		}
		var c cut
		var candidates []choice
		length, taken := len(s.trail), 0.0
		for next := first; len(c.entries) < longest && (taken > 1 || s.share(next) > tolerance); {
			// The choice is x or 1 − x, and the row says −Σ ≥ −1.
			c.entries, taken = append(c.entries, entry{next.variable, 1 - 2*int64(next.value)}), taken+s.share(next)
			c.degree += 1 - int64(next.value)
			if s.choose(next); next == first {
				for _, implied := range s.trail[min(length+1, len(s.trail)):] {
					candidates = append(candidates, implied.other())
				}
			}
			candidates = slices.DeleteFunc(candidates, func(d choice) bool {
				return d == next || s.values[d.variable] != 1-d.value
			})
			if s.undo(length); len(candidates) == 0 {
				break
			}
			next = slices.MaxFunc(candidates, func(a, b choice) int { return cmp.Compare(s.share(a), s.share(b)) })
			s.steps += 8 * uint64(len(candidates))
		}
		slices.SortFunc(c.entries, func(a, b entry) int { return cmp.Compare(a.index, b.index) })
		c.degree, c.depth = c.degree-1, (taken-1)/math.Sqrt(float64(len(c.entries)))
		found = append(found, c)
	}
	return found
}

// dropLooseRows removes the rows from first on that are not tight. It works at the root.
func (s *simplex) dropLooseRows(first int) {
	dropped := slices.Clone(s.rows[first:])
	for _, r := range dropped {
		for _, e := range r.entries {
			s.columns[e.index] = s.columns[e.index][:len(s.columns[e.index])-1]
		}
	}
	s.rows = s.rows[:first]
	for j, v := range s.nonbasic {
		if i := int(^v) - first; i >= 0 {
			s.nonbasic[j] = ^int32(len(s.rows))
			s.add(dropped[i].entries, dropped[i].degree)
		}
	}
}
