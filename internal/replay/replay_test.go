package replay

import (
	"bytes"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/satsolve"
)

func everySearch() (searches []kind.Options) {
	for _, e := range Engines() {
		if e != kind.SAT {
			searches = append(searches, kind.Options{Engine: e})
		}
	}
	for _, builtin := range kind.Builtins() {
		searches = append(searches, kind.Options{Engine: kind.SAT, Solver: kind.SATSolver{Builtin: builtin}})
	}
	return searches
}

func TestEverySearchThatCanBeChosenIsDescribed(t *testing.T) {
	if got := len(everySearch()); got != len(methods) {
		t.Errorf("%d searches can be chosen, and %d are described", got, len(methods))
	}
}

// boards plays a recording, as the page does.
func boards(r *Recording, n int) (all [][]mark) {
	marks := make([]mark, n*n)
	for _, f := range r.Frames {
		for _, change := range f.Changes {
			marks[change[0]] = mark(change[1])
		}
		all = append(all, slices.Clone(marks))
	}
	return all
}

func isQueen(m mark) bool { return m == queen || m == forced || m == given }

func columnsOf(marks []mark, n int) (s board.Solution) {
	for i, m := range marks {
		if isQueen(m) {
			s = append(s, i%n)
		}
	}
	return s
}

func TestRecordingsOfRandomProblems(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(7).Draw(t, "problem")
		problem, solvable := catalog.OfBoard(p), len(testkit.Solutions(p)) > 0
		isHopeless := func(o kind.Options) bool { return o.Engine == kind.Local && !solvable }
		searches := slices.DeleteFunc(everySearch(), isHopeless)
		page, err := Record(t.Context(), problem, "", searches)
		if isClash := problem.(kind.Completion).Clash() != nil; isClash != (err != nil) {
			t.Fatalf("got %v for givens whose clash is %v", err, isClash)
		} else if isClash {
			return
		}
		for i, r := range page.Searches {
			all := boards(r, p.N)
			for time, f := range r.Frames {
				if !isTrueOf(f.Text, all[time], p.N) {
					t.Fatalf("%s, step %d: %q is not true of %v", r.Name, time, f.Text, all[time])
				}
			}
			if searches[i].Engine != kind.Local || r.End != CutShort {
				mustMatchTheEngine(t, r, engine.Request{Problem: problem, Options: searches[i]}, solvable)
			}
		}
	})
}

func mustMatchTheEngine(t *rapid.T, r *Recording, request engine.Request, solvable bool) {
	n, solver := request.Problem.Traits().N, request.Solver.Builtin
	request.Trace = new(kind.Trace)
	result, err := engine.Solve(t.Context(), request)
	if err != nil || r.End != map[bool]End{true: Solved, false: Refuted}[solvable] {
		t.Fatalf("%s ends as %s, %v; solvable is %v", r.Name, r.End, err, solvable)
	}
	if r.NoTree == "" && solver != satsolve.CDCL && uint64(len(r.Nodes)-1) != result.Nodes {
		t.Fatalf("%s draws %d nodes of %d", r.Name, len(r.Nodes)-1, result.Nodes)
	}
	// The steps themselves must lead to the solution, and not only the last frame.
	if solvable && solver != satsolve.Gophersat {
		if got := columnsOf(boards(r, n)[r.Steps()], n); !slices.Equal(got, result.Answer.Solution) {
			t.Fatalf("%s steps to %v, but solves with %v", r.Name, got, result.Answer.Solution)
		}
	}
}

var (
	emptyLine = regexp.MustCompile(`(row|column) (\d+) has no (safe cell|cell left)`)
	onlyCell  = regexp.MustCompile(`on (\d+),(\d+), the only cell left in (row|column) (\d+)`)
	attackers = regexp.MustCompile(`queens on (\d+),(\d+) and (\d+),(\d+) attack each other`)
)

// isTrueOf checks what a sentence says against the board that is drawn with it.
func isTrueOf(sentence string, marks []mark, n int) bool {
	number := func(text string) int { i, _ := strconv.Atoi(text); return i - 1 }
	room := func(direction, line string) (cells int) {
		for i, m := range marks {
			if map[string]int{"row": i / n, "column": i % n}[direction] == number(line) && (m == open || isQueen(m)) {
				cells++
			}
		}
		return cells
	}
	hasQueen := func(row, col string) bool { return isQueen(marks[number(row)*n+number(col)]) }
	if m := emptyLine.FindStringSubmatch(sentence); m != nil && room(m[1], m[2]) > 0 {
		return false
	}
	if m := onlyCell.FindStringSubmatch(sentence); m != nil {
		return hasQueen(m[1], m[2]) && room(m[3], m[4]) == 1
	}
	if m := attackers.FindStringSubmatch(sentence); m != nil {
		down, across := number(m[1])-number(m[3]), number(m[2])-number(m[4])
		return hasQueen(m[1], m[2]) && hasQueen(m[3], m[4]) && (down*across == 0 || down*down == across*across)
	}
	return !strings.Contains(sentence, "  ") && strings.HasSuffix(sentence, ".")
}

func TestALongSearchIsCutShort(t *testing.T) {
	searches := []kind.Options{{Engine: kind.Backtrack}}
	page, err := Record(t.Context(), catalog.OfBoard(board.Problem{N: maxN}), "", searches)
	if err != nil {
		t.Fatal(err)
	}
	var html bytes.Buffer
	if err := page.Write(&html); err != nil || page.Searches[0].End != CutShort || html.Len() > 5*maxBytes/4 {
		t.Errorf("it ends as %s, in %d bytes: %v", page.Searches[0].End, html.Len(), err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Record(ctx, catalog.OfBoard(board.Problem{N: 8}), "", searches); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gives %v", err)
	}
}
