package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
)

// Even if every engine refused, following the advice would come to an end.
func TestAdviceNeverGoesInACircle(t *testing.T) {
	for _, n := range []int{20, 100, 2000, 5000} {
		for _, goal := range []Goal{First, All, Count} {
			for _, name := range Names()[1:] {
				var followed []Name
				for name != "" {
					if slices.Contains(followed, name) {
						t.Fatalf("n = %d, %s: %v leads back to %s", n, goal, followed, name)
					}
					r := queensRunOf(t, board.Problem{N: n}, Options{Engine: name})
					if len(followed) > 0 && goal.needsAll() && !r.engine.lists {
						t.Errorf("n = %d, %s: %v leads to %s, which cannot", n, goal, followed, name)
					}
					r.Goal = goal
					followed, name = append(followed, name), r.wayOut()
				}
			}
		}
	}
}

func TestRepeatedGivensCountOnce(t *testing.T) {
	if open := openRows(board.Problem{N: 4000, Queens: make([]board.Cell, 3800)}); open != 3999 {
		t.Errorf("%d rows are open", open)
	}
}

func TestEveryEngineThatARefusalNamesTakesTheRequest(t *testing.T) {
	domination, err := NewPuzzle("domination", puzzle.Description{N: 5, Size: 3})
	if err != nil {
		t.Fatal(err)
	}
	named := 0
	for _, p := range []Problem{Queens{board.Problem{N: 8}}, domination} {
		for flags := range 1 << 5 {
			r := Request{Problem: p, Options: Options{Certify: flags&1 != 0, Goal: []Goal{First, Count}[flags>>1&1]}}
			r.Trace, r.Command = []*Trace{nil, {}}[flags>>2&1], [][]string{nil, {"cadical"}}[flags>>3&1]
			r.Checkpoint = []string{"", "saved"}[flags>>4&1]
			for _, r.Engine = range Names() {
				_, refusal := r.Validated()
				_, others, ok := strings.Cut(fmt.Sprint(refusal), ": use engine ")
				if !ok {
					continue
				}
				for other := range strings.SplitSeq(others, " or ") {
					next := r
					next.Engine = Name(other)
					if _, err := next.Validated(); err != nil {
						t.Errorf("%q leads to %q", refusal, err)
					}
					named++
				}
			}
		}
	}
	if named == 0 {
		t.Error("no refusal names an engine")
	}
}
