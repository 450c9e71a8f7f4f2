package optimize

import (
	"math"
	"slices"
)

// A leaving variable is a basic one, or the slack of a row, that is out of its bounds.
type leaving struct {
	line      int // or −1 for a slack
	row       int32
	distance  float64
	direction float64 // +1 if it must rise
}

// chooseLeaving takes, of the few that are furthest out, the one with the steepest edge
// (Forrest and Goldfarb, Mathematical Programming 57, 1992). With none, the line is nil.
func (s *simplex) chooseLeaving() (best leaving, bestLine []float64) {
	steepest := 0.0
	for _, l := range s.furthestOut() {
		line, squares := s.takeLine(l), 0.01
		if l.line < 0 {
			squares++
		}
		for j, v := range s.nonbasic {
			if v < 0 {
				squares += line[j] * line[j]
			}
		}
		if slope := l.distance * l.distance / squares; slope > steepest {
			best, bestLine, steepest, l, line = l, line, slope, best, bestLine
		}
		s.release(l, line)
		s.steps += 2 * uint64(len(s.nonbasic))
	}
	return best, bestLine
}

func (s *simplex) furthestOut() []leaving {
	const few = 4
	furthest := s.furthest[:0]
	consider := func(l leaving) {
		i := len(furthest)
		for i > 0 && furthest[i-1].distance < l.distance {
			i--
		}
		if i < few {
			furthest = slices.Insert(furthest[:min(len(furthest), few-1)], i, l)
		}
	}
	for i, v := range s.basic {
		low, high := 0.0, 1.0
		if value := s.values[v]; value != open {
			low, high = float64(value), float64(value)
		}
		if d := low - s.x[v]; d > tolerance {
			consider(leaving{i, 0, d, +1})
		} else if d := s.x[v] - high; d > tolerance {
			consider(leaving{i, 0, d, -1})
		}
	}
	for i := range int32(len(s.rows)) {
		if d := -s.excess(i); d > tolerance {
			consider(leaving{-1, i, d, +1})
		}
	}
	s.furthest = furthest
	return furthest
}

// release gives back what takeLine returned.
func (s *simplex) release(l leaving, line []float64) {
	if l.line < 0 {
		s.spare = append(s.spare, line)
	}
}

// takeLine returns the line of the leaving variable. That of a slack is worked out from its row.
func (s *simplex) takeLine(l leaving) []float64 {
	if l.line >= 0 {
		return s.tableau[l.line]
	}
	line, r := s.newLine(), &s.rows[l.row]
	for _, e := range r.entries {
		s.weights[e.index] = float64(e.coefficient) * r.scale
	}
	for j, v := range s.nonbasic {
		if line[j] = 0; v >= 0 {
			line[j] = s.weights[v]
		}
	}
	for i, v := range s.basic {
		s.addTo(line, s.weights[v], s.tableau[i])
	}
	for _, e := range r.entries {
		s.weights[e.index] = 0
	}
	return line
}

func (s *simplex) addTo(to []float64, times float64, line []float64) {
	if math.Abs(times) <= negligible {
		return
	}
	s.steps += uint64(len(line))
	for ; len(line) >= 4 && len(to) >= 4; line, to = line[4:], to[4:] { // most of the time goes here
		to[0] += times * line[0]
		to[1] += times * line[1]
		to[2] += times * line[2]
		to[3] += times * line[3]
	}
	for j, a := range line {
		to[j] += times * a
	}
}

// chooseEntering is the ratio test. It returns the column that brings the leaving
// variable back at the least cost, or −1. A variable that is not enough for that goes
// to its other bound, and the test goes on. Among near ties the largest pivot wins.
func (s *simplex) chooseEntering(line []float64, l *leaving) int {
	sign := func(j int32) float64 { // the way in which the column can move
		if v := s.nonbasic[j]; v >= 0 && s.x[v] > 0.5 {
			return -1
		}
		return 1
	}
	candidates := s.candidates[:0]
	for j, a := range line {
		if v := s.nonbasic[j]; a != 0 && (v < 0 || s.values[v] == open) && a*l.direction*sign(int32(j)) > leastPivot {
			candidates = append(candidates, int32(j))
		}
	}
	s.candidates, s.steps = candidates, s.steps+3*uint64(len(line))
	for budget := s.steps + 1e7; len(candidates) > 0; { // each flip reads all candidates
		limit, best := math.Inf(1), -1
		for _, j := range candidates {
			limit = min(limit, (max(0, s.reduced[j]*sign(j))+1e-9)/math.Abs(line[j]))
		}
		for i, j := range candidates {
			size := math.Abs(line[j])
			if s.reduced[j]*sign(j) <= limit*size && (best < 0 || size > math.Abs(line[candidates[best]])) {
				best = i
			}
		}
		s.steps += 8 * uint64(len(candidates))
		j := candidates[max(best, 0)]
		if s.nonbasic[j] < 0 || math.Abs(line[j]) >= l.distance-tolerance || s.steps > budget {
			return int(j)
		}
		l.distance -= math.Abs(line[j])
		s.move(int(j), sign(j))
		candidates[max(best, 0)] = candidates[len(candidates)-1]
		candidates = candidates[:len(candidates)-1]
	}
	return -1
}

// pivot exchanges the leaving variable, whose line is given, for that of column j.
func (s *simplex) pivot(l leaving, line []float64, j int) {
	s.move(j, l.direction*l.distance/line[j])
	entering, left := s.nonbasic[j], ^l.row
	if last := len(s.basic) - 1; l.line >= 0 {
		left = s.basic[l.line]
		s.x[left] = math.Round(s.x[left])
		s.basic[l.line], s.tableau[l.line] = s.basic[last], s.tableau[last]
		s.basic, s.tableau = s.basic[:last], s.tableau[:last]
	}
	inverse := 1 / line[j]
	line[j], s.nonbasic[j] = -1, left
	used := s.candidates[:0]
	for k, a := range line { // solve the line for the entering variable
		if line[k] = 0; math.Abs(a) > negligible {
			line[k], used = -a*inverse, append(used, int32(k))
		}
	}
	s.candidates, s.steps = used, s.steps+uint64(2*len(line)+4*len(s.tableau))
	substitute := func(other []float64) {
		times := other[j]
		if other[j] = 0; 2*len(used) > len(line) {
			s.addTo(other, times, line)
		} else if math.Abs(times) > negligible {
			for _, k := range used {
				other[k] += times * line[k]
			}
			s.steps += 2 * uint64(len(used))
		}
	}
	for _, other := range s.tableau {
		substitute(other)
	}
	if substitute(s.reduced); entering >= 0 {
		s.basic, s.tableau = append(s.basic, entering), append(s.tableau, line)
	} else {
		s.spare = append(s.spare, line)
	}
}
