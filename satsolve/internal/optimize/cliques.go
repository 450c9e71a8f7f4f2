package optimize

import (
	"cmp"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/normal"
)

// relaxCliques looks for soft literals of which at most one can hold: those of an
// at-most-one constraint, or a clique of binary clauses. All but one of them must be
// paid for, which would take as many cores to find.
func (c *coreSearch) relaxCliques() {
	excludes := map[*soft][]*soft{}
	for p := range c.Parts {
		switch {
		case p.Shape == normal.Clause && len(p.Lits) == 2:
			if a, b := c.byLit[-p.Lits[0]], c.byLit[-p.Lits[1]]; a != nil && b != nil {
				excludes[a], excludes[b] = append(excludes[a], b), append(excludes[b], a)
			}
		case p.Shape == normal.AtMostOne && len(p.Unless) == 0:
			var clique []*soft
			for _, l := range p.Lits {
				if s := c.byLit[l]; s != nil && s.weight > 0 {
					clique = append(clique, s)
				}
			}
			c.relaxClique(clique)
		}
	}
	g := graph{excludes: excludes, marks: map[*soft]int{}, steps: 1e6 + 20*int64(c.size)}
	for _, s := range c.softs {
		if s.weight > 0 && c.running() {
			c.relaxClique(g.cliqueOf(s))
		}
	}
}

// A graph joins soft literals that exclude each other.
type graph struct {
	excludes map[*soft][]*soft
	marks    map[*soft]int
	mark     int
	steps    int64 // that are left for choosing with care
}

// cliqueOf grows a clique greedily, by the candidate that leaves the most others.
func (g *graph) cliqueOf(s *soft) []*soft {
	clique := []*soft{s}
	for candidates := g.excludes[s]; ; {
		g.mark++
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(t *soft) bool {
			seen := g.marks[t] == g.mark
			if t.weight > 0 {
				g.marks[t] = g.mark
			}
			return seen || t.weight == 0
		})
		if len(candidates) == 0 {
			return clique
		}
		var best *soft
		var left []*soft
		for _, t := range candidates {
			if best != nil && g.steps < 0 {
				break
			}
			g.steps -= int64(len(g.excludes[t]))
			common := slices.DeleteFunc(slices.Clone(g.excludes[t]), func(u *soft) bool { return g.marks[u] != g.mark })
			if best == nil || len(common) > len(left) {
				best, left = t, common
			}
		}
		clique, candidates = append(clique, best), left
	}
}

// relaxClique pays for all but the heaviest. What is left to pay depends on which one
// holds: with weights 5, 3 and 2, it is 2 unless the first does, 1 more unless one
// of the first two does, and 2 more unless any does.
func (c *coreSearch) relaxClique(clique []*soft) {
	if len(clique) < 2 {
		return
	}
	slices.SortStableFunc(clique, func(a, b *soft) int { return cmp.Compare(b.weight, a.weight) })
	var oneOf []encode.Lit
	var paid int64
	for i, s := range clique {
		step := s.weight
		if i > 0 {
			paid += s.weight
		}
		if i+1 < len(clique) {
			step -= clique[i+1].weight
		}
		if oneOf, s.weight = append(oneOf, s.lit), 0; step == 0 {
			continue
		}
		if len(oneOf) > 1 {
			some := c.newVar()
			c.clause(append(oneOf, -some)...)
			oneOf = append(oneOf[:0], some)
		}
		c.charge(oneOf[0], step)
	}
	c.lift(paid)
}
