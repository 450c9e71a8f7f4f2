package engine_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
)

func TestEmptyAndRoomyBoardsStayWithGophersat(t *testing.T) {
	roomy := board.Problem{N: 50, Queens: []board.Cell{{Row: 3, Col: 7}}, Blocked: []board.Cell{{Row: 9, Col: 9}}, Excluded: []board.Diagonal{{Index: 49}}}
	for _, c := range []struct {
		problem  board.Problem
		options  kind.Options
		engine   kind.Engine
		encoding encode.Encoding
	}{
		{board.Problem{N: 8}, kind.Options{}, kind.SAT, encode.Pairwise},
		{board.Problem{N: 30}, kind.Options{}, kind.SAT, encode.Product},
		{board.Problem{N: 33}, kind.Options{}, kind.SAT, encode.PB},
		{roomy, kind.Options{}, kind.SAT, encode.PB},
		{board.Problem{N: 250, Queens: roomy.Queens}, kind.Options{}, kind.Hybrid, encode.PB},
		{board.Problem{N: 301}, kind.Options{Encoding: encode.PB}, kind.SAT, encode.PB},
		{board.Problem{N: 301}, kind.Options{}, kind.Hybrid, encode.PB},
	} {
		r, err := solveQueens(c.problem, c.options)
		if err != nil || r.Engine != c.engine || r.Encoding != c.encoding || r.Tried != nil ||
			!slices.Equal(r.CheckedBy, []engine.Checker{engine.Verifier, engine.Backtracker}) {
			t.Errorf("n = %d, %+v: got %+v, %v", c.problem.N, c.options, r, err)
		}
	}
}

func TestAutoCountsNatively(t *testing.T) {
	if r, err := solveQueens(board.Problem{N: 8}, kind.Options{Goal: kind.Count}); err != nil || r.Engine != kind.Native {
		t.Errorf("got %+v, %v", r, err)
	}
}

// pigeonholes confines some rows to one column fewer. Resolution needs
// exponentially many steps to refute that.
func pigeonholes(n, rows int) board.Problem {
	p := board.Problem{N: n}
	for row := range rows {
		for col := rows - 1; col < n; col++ {
			p.Blocked = append(p.Blocked, board.Cell{Row: row, Col: col})
		}
	}
	return p
}

func TestAutoTurnsToNativeAfterTheSameWorkEachTime(t *testing.T) {
	var conflicts []uint64
	for range 3 {
		r, err := solveQueens(pigeonholes(80, 16), kind.Options{})
		if err != nil || r.Status != engine.Unsat || r.Engine != kind.Native || !slices.Equal(r.Tried, []kind.Engine{kind.SAT}) ||
			r.Encoding != "" || r.Solver != "" || len(r.CheckedBy) > 0 {
			t.Fatalf("got %+v, %v", r, err)
		}
		conflicts = append(conflicts, r.Conflicts)
	}
	if conflicts[0] == 0 || slices.Min(conflicts) != slices.Max(conflicts) {
		t.Errorf("gophersat gave up after %v conflicts", conflicts)
	}
}

func TestAChoiceOfSATNeverFallsBack(t *testing.T) {
	for _, o := range []kind.Options{{Engine: kind.SAT}, {Encoding: encode.Auto}} {
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		r, err := engine.Solve(ctx, engine.Request{Problem: catalog.OfBoard(pigeonholes(40, 30)), Options: o})
		if cancel(); engine.FailureOf(err) != engine.TimedOut || r.Engine != kind.SAT || r.Status != engine.Unknown {
			t.Errorf("%+v: got %+v, %v", o, r, err)
		}
	}
}

func TestAutoRefutesImpossibleRowsAtAnySize(t *testing.T) {
	for _, p := range []board.Problem{pigeonholes(2000, 3), pigeonholes(5000, 1), pigeonholes(20_000, 4), pigeonholes(40, 20)} {
		if r, err := solveQueens(p, kind.Options{}); err != nil || r.Status != engine.Unsat || r.Engine != kind.Native {
			t.Errorf("n = %d: got %s and %v from engine %s", p.N, r.Status, err, r.Engine)
		}
	}
}
