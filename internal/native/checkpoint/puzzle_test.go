package checkpoint

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
)

// The one solution of toy lies in unit 7.
var (
	toySolution = []int{0, 11, 204}
	toy         = &PuzzlePlan{
		Puzzle: Puzzle{"toy", 3}, N: 20, ID: "toy-1", Units: 12, Queens: 3,
		Check: func(queens []int) error {
			if !slices.Equal(queens, toySolution) {
				return errors.New("other queens")
			}
			return nil
		},
	}
)

func solveToy(_ context.Context, unit int) ([]int, error) {
	if unit == 7 {
		return toySolution, nil
	}
	return nil, nil
}

func decideToy(
	t *testing.T, text string, first func(context.Context, int) ([]int, error),
) (r Report, after string, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "toy.ckpt")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	r, err = toy.Decide(t.Context(), first, Options{Shard: Whole, Path: path, Threads: 1})
	return r, readText(t, path), err
}

func mergeToy(texts ...string) (Merged, error) {
	m := Merger{PlanOf: func(int, Puzzle) (*PuzzlePlan, error) { return toy, nil }}
	for _, text := range texts {
		if err := m.Add("a file", strings.NewReader(text)); err != nil {
			return Merged{}, err
		}
	}
	return m.Result()
}

func forgeToy(change func(*header), records ...record) string {
	h := header{
		goal: deciding, problem: board.Problem{N: toy.N}, puzzle: toy.Puzzle,
		planID: toy.ID, planUnits: toy.Units, shard: Whole, shardUnits: toy.Units,
	}
	change(&h)
	return forgeDecision(h, records...)
}

func TestAPuzzleResumesFromAnyCut(t *testing.T) {
	_, whole, err := decideToy(t, "", solveToy)
	if err != nil || !strings.Contains(whole, "\n7 solved 1 12 205 ") {
		t.Fatalf("got %q, %v", whole, err)
	}
	for size := range len(whole) {
		if _, err := mergeToy(whole[:size]); errors.Is(err, ErrIncomplete) != (size < len(whole)-1) {
			t.Errorf("merging %q: %v", whole[:size], err)
		}
		if size%3 != len(whole)%3 && size < len(whole)-30 {
			continue // each run syncs a file
		}
		r, after, err := decideToy(t, whole[:size], solveToy)
		if err != nil || after != whole || !slices.Equal(r.Solution, toySolution) {
			t.Fatalf("%q resumed to %q, %v", whole[:size], after, err)
		}
	}
}

func TestAPuzzleRefusesOtherFiles(t *testing.T) {
	same := func(*header) {}
	solution := record{first: 7, last: 7, count: 1, queens: toySolution}
	for want, text := range map[string]string{
		"puzzle other, not puzzle toy": forgeToy(func(h *header) { h.puzzle.Name = "other" }),
		"n-queens, not puzzle toy":     forgeToy(func(h *header) { h.puzzle = Puzzle{} }),
		"size 4, not 3":                forgeToy(func(h *header) { h.puzzle.Size = 4 }),
		"checkpoint of a count":        forgeToy(func(h *header) { h.goal = counting }),
		"toy-2":                        forgeToy(func(h *header) { h.planID = "toy-2" }),
		"13 units":                     forgeToy(func(h *header) { h.planUnits = 13 }),
		"does not match its checksum":  strings.Replace(forgeToy(same), "checkpoint 3", "checkpoint 2", 1),
		"does not belong":              strings.Replace(forgeToy(same), "decision", "list", 1),
		"line 9: damaged":              forgeToy(same, record{count: 1, queens: toySolution[1:]}),
		"no solution: other queens":    forgeToy(same, record{count: 1, queens: []int{1, 2, 3}}),
		"unit 7 is solved here":        forgeToy(same, record{last: 11}, solution),
	} {
		_, after, err := decideToy(t, text, solveToy)
		if err == nil || !strings.Contains(err.Error(), want) || after != text {
			t.Errorf("resuming: got %v, want %q", err, want)
		}
		if _, err := mergeToy(forgeToy(same), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("merging: got %v, want %q", err, want)
		}
	}
	_, err := mergeToy(forgeToy(same, solution), forgeToy(same, record{last: 11}))
	if !errors.Is(err, ErrDisagreement) {
		t.Errorf("a board in a refuted unit: %v", err)
	}
}

func TestAPuzzleRecordsNoFailureAndNoWrongBoard(t *testing.T) {
	for want, queens := range map[error][]int{context.DeadlineExceeded: nil, ErrWrongSolution: {1, 2, 3}} {
		r, after, err := decideToy(t, "", func(context.Context, int) ([]int, error) {
			if queens == nil {
				return nil, want
			}
			return queens, nil
		})
		merged, _ := mergeToy(after)
		if !errors.Is(err, want) || r.Sum != nil || r.Solution != nil || merged.Units > 0 {
			t.Errorf("got %+v, %v, and the file %q", r, err, after)
		}
	}
}
