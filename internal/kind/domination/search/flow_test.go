package search

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

// plainFlow finds the maximum flow from scratch, as a matching in a graph with a
// vertex for each unit of a diagonal's room.
func plainFlow(b *box, empty, open [2]uint32) (units int) {
	type edge struct{ s, d int }
	var room [2][64]int
	for i := range 64 {
		room[rising][i], room[falling][i] = 2, 2
	}
	var edges []edge
	for x := range b.last[cols] + 1 {
		for y := range b.last[rows] + 1 {
			e := edge{x + y, x - y + b.last[rows]}
			switch {
			case empty[cols]>>x&(empty[rows]>>y)&1 == 1:
				edges = append(edges, e)
			case open[cols]>>x&1 == 1 && y%b.last[rows] == 0, open[rows]>>y&1 == 1 && x%b.last[cols] == 0:
				room[rising][e.s]--
				room[falling][e.d]--
			}
		}
	}
	mates := map[[2]int]int{}
	var match func(s int, seen map[[2]int]bool) bool
	match = func(s int, seen map[[2]int]bool) bool {
		for _, e := range edges {
			for unit := 0; e.s == s && unit < room[falling][e.d]; unit++ {
				if v := [2]int{e.d, unit}; !seen[v] {
					seen[v] = true
					if mate, taken := mates[v]; !taken || match(mate, seen) {
						mates[v] = s
						return true
					}
				}
			}
		}
		return false
	}
	for s, units := range room[rising] {
		for range units {
			match(s, map[[2]int]bool{})
		}
	}
	return len(mates)
}

// This also reaches the widest boxes, where no whole search is quick.
func TestFlowIsMaximum(t *testing.T) {
	side := rapid.OneOf(rapid.IntRange(2, MaxN), rapid.Just(MaxN))
	rapid.Check(t, func(t *rapid.T) {
		var b box
		b.reset([2]int{side.Draw(t, "width"), side.Draw(t, "height")}, false)
		root := b.root()
		empty, open, f := root.empty, root.open, root.flow
		for _, l := range b.lines[:rapid.IntRange(0, len(b.lines)).Draw(t, "decided")] {
			f.staysWithin(&b, math.MaxInt)
			open[l.axis] &^= 1 << l.at
			if rapid.Bool().Draw(t, "empty") {
				empty[l.axis] |= 1 << l.at
				f.vacate(&b, l)
			} else {
				f.occupy(&b, l)
			}
		}
		if want := plainFlow(&b, empty, open); !f.staysWithin(&b, want) || f.units != want {
			t.Fatalf("the flow has %d units, want %d", f.units, want)
		}
	})
}
