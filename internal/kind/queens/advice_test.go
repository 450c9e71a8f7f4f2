package queens

import (
	"slices"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind"
)

// Even if every engine refused, following the advice would come to an end.
func TestAdviceNeverGoesInACircle(t *testing.T) {
	for _, n := range []int{20, 100, 2000, 5000} {
		for _, goal := range []kind.Goal{kind.First, kind.All, kind.Count} {
			for _, name := range kind.Engines()[1:] {
				var followed []kind.Engine
				for name != "" {
					if slices.Contains(followed, name) {
						t.Fatalf("n = %d, %s: %v leads back to %s", n, goal, followed, name)
					}
					if len(followed) > 0 && goal.NeedsAll() && !name.Can().Lists {
						t.Errorf("n = %d, %s: %v leads to %s, which cannot", n, goal, followed, name)
					}
					setup := kind.Setup{Options: kind.Options{Engine: name, Goal: goal}, Attempt: kind.Attempt{Engine: name}}
					followed, name = append(followed, name), Problem{board.Problem{N: n}}.wayOut(setup)
				}
			}
		}
	}
}

func TestRepeatedGivensCountOnce(t *testing.T) {
	if open := (Problem{board.Problem{N: 4000, Queens: make([]board.Cell, 3800)}}).openRows(); open != 3999 {
		t.Errorf("%d rows are open", open)
	}
}
