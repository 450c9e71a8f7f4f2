package optimize

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A simplex solves the linear relaxation of a matrix, in which an open variable may
// lie anywhere from 0 to 1, by the dual simplex method. It works in floating point,
// so nothing that it finds is trusted: see lagrange.go.
//
// The tableau gives each basic variable in terms of the nonbasic ones, which are
// variables at a bound and the slacks of tight rows. A row that is not tight takes
// no room in it, so a formula may have many.
type simplex struct {
	*matrix
	basis
	spare [][]float64 // lines that are not in use

	perturbed  []float64 // the costs, changed a little so that few are tied
	activities []float64 // by row
	weights    []float64 // scratch, by variable
	candidates []int32
	furthest   []leaving

	multipliers []multiplier // the result of solve
}

// A basis is the state of the method.
type basis struct {
	x        []float64   // by variable
	basic    []int32     // by line of the tableau: a variable
	nonbasic []int32     // by column: a variable, or the complement (^) of a row
	tableau  [][]float64 // how fast the line's variable changes with the column's
	reduced  []float64   // by column: how fast the cost does
}

func (b *basis) size() int { return len(b.tableau) * len(b.nonbasic) }

// copyBasis reuses the memory of to.
func (s *simplex) copyBasis(to, from *basis) {
	to.x, to.reduced = append(to.x[:0], from.x...), append(to.reduced[:0], from.reduced...)
	to.basic, to.nonbasic = append(to.basic[:0], from.basic...), append(to.nonbasic[:0], from.nonbasic...)
	s.spare, to.tableau = append(s.spare, to.tableau...), to.tableau[:0]
	for _, line := range from.tableau {
		to.tableau = append(to.tableau, append(s.newLine()[:0], line...))
	}
	s.steps += uint64(from.size()+len(from.x)) / 2
}

// newLine returns a line with any content.
func (s *simplex) newLine() []float64 {
	last := len(s.spare) - 1
	if last < 0 {
		return make([]float64, len(s.nonbasic))
	}
	line := s.spare[last]
	s.spare = s.spare[:last]
	return slices.Grow(line[:0], len(s.nonbasic))[:len(s.nonbasic)]
}

// share returns how far x makes a choice, from 0 to 1.
func (s *simplex) share(c choice) float64 { return math.Abs(s.x[c.variable] - float64(1-c.value)) }

// A multiplier says how many times to take a row, in a sum of rows.
type multiplier struct {
	row   int32
	times float64
}

const (
	tolerance  = 1e-6
	leastPivot = 1e-7
	negligible = 1e-11
)

func newSimplex(m *matrix) *simplex {
	n := len(m.costs)
	s := &simplex{matrix: m, perturbed: make([]float64, n), weights: make([]float64, n)}
	s.x = make([]float64, n)
	random := rand.New(rand.NewPCG(1, 0))
	for v, cost := range m.costs {
		s.perturbed[v] = float64(cost) + math.Copysign((1+random.Float64())*min(1e-4, 0.02/float64(n)), float64(cost))
	}
	s.reset()
	return s
}

// reset starts again from a basis with no tight row, which clears all rounding errors.
func (s *simplex) reset() {
	s.basic, s.tableau, s.spare, s.nonbasic = nil, nil, nil, s.nonbasic[:0]
	for v := range s.x {
		s.nonbasic = append(s.nonbasic, int32(v))
	}
	s.reduced = append(s.reduced[:0], s.perturbed...)
	clear(s.x)
}

// dropAssigned removes the columns of variables that are assigned for good.
func (s *simplex) dropAssigned() {
	s.moveToBounds()
	for j := len(s.nonbasic) - 1; j >= 0; j-- {
		if v, last := s.nonbasic[j], len(s.nonbasic)-1; v >= 0 && s.values[v] != open {
			s.nonbasic[j], s.reduced[j] = s.nonbasic[last], s.reduced[last]
			s.nonbasic, s.reduced = s.nonbasic[:last], s.reduced[:last]
			for i, line := range s.tableau {
				line[j], s.tableau[i] = line[last], line[:last]
			}
		}
	}
}

// move changes the nonbasic variable of a column, and the basic ones with it.
func (s *simplex) move(j int, by float64) {
	if v := s.nonbasic[j]; v >= 0 {
		s.x[v] += by
	}
	for i, line := range s.tableau {
		s.x[s.basic[i]] += by * line[j]
	}
	s.steps += 2 * uint64(len(s.tableau))
}

// moveToBounds puts each nonbasic variable at its value or, if it is open, at its
// cheaper bound. That makes any basis dual feasible, so the last one serves again.
func (s *simplex) moveToBounds() {
	for j, v := range s.nonbasic {
		if v < 0 {
			continue
		}
		to := s.x[v]
		switch {
		case s.values[v] != open:
			to = float64(s.values[v])
		case s.reduced[j] > 1e-9:
			to = 0
		case s.reduced[j] < -1e-9:
			to = 1
		}
		if to != s.x[v] {
			s.move(j, to-s.x[v])
		}
	}
	s.steps += 2 * uint64(len(s.nonbasic))
}

// solve pivots until x is optimal, the cost passes the cutoff, or goOn says no. The
// multipliers are then the dual values. If it finds that there is no such x, it
// returns false, and they sum to a row that cannot hold.
func (s *simplex) solve(cutoff float64, goOn func() bool) bool {
	for s.moveToBounds(); ; {
		cost, drifted := s.evaluate()
		if !goOn() || cost > cutoff && !drifted {
			break
		}
		if drifted {
			s.reset()
			s.moveToBounds()
			continue
		}
		l, line := s.chooseLeaving()
		if line == nil {
			break
		}
		j := s.chooseEntering(line, &l)
		if j < 0 {
			if s.readMultipliers(line, -l.direction); l.line < 0 {
				s.multipliers = append(s.multipliers, multiplier{l.row, s.rows[l.row].scale})
			}
			s.release(l, line)
			return false
		}
		s.pivot(l, line, j)
	}
	s.readMultipliers(s.reduced, 1)
	return true
}

// evaluate finds the cost and the rows' sums at x, and whether a tight row has come loose.
func (s *simplex) evaluate() (cost float64, drifted bool) {
	s.activities = slices.Grow(s.activities[:0], len(s.rows))[:len(s.rows)]
	clear(s.activities)
	for v, x := range s.x {
		if x != 0 {
			cost += x * float64(s.costs[v])
			for _, e := range s.columns[v] {
				s.activities[e.index] += x * float64(e.coefficient)
			}
			s.steps += uint64(len(s.columns[v]))
		}
	}
	for _, v := range s.nonbasic {
		drifted = drifted || v < 0 && !(math.Abs(s.excess(^v)) < tolerance/2)
	}
	s.steps += uint64(4*len(s.x) + 2*len(s.rows))
	return cost + float64(s.offset), drifted
}

// excess returns the slack of a row at x, as a distance.
func (s *simplex) excess(i int32) float64 {
	return (s.activities[i] - float64(s.rows[i].degree)) * s.rows[i].scale
}

// readMultipliers takes them from where a line meets the slacks.
func (s *simplex) readMultipliers(line []float64, sign float64) {
	s.multipliers = s.multipliers[:0]
	for j, v := range s.nonbasic {
		if v < 0 && sign*line[j] > 0 {
			s.multipliers = append(s.multipliers, multiplier{^v, sign * line[j] * s.rows[^v].scale})
		}
	}
}
