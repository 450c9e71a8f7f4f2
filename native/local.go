package native

import (
	"context"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/residual"
	"github.com/nqsat/nqsat/internal/step"
	"github.com/nqsat/nqsat/native/internal/minconflicts"
)

func firstLocal(ctx context.Context, c *call) (board.Solution, error) {
	b, err := residual.New(ctx, c.problem)
	if b == nil {
		return nil, err
	}
	if possible, err := b.Force(ctx); !possible {
		return nil, err
	}
	walk := minconflicts.New(b, c.Seed)
	walk.Tracer = step.TracerOf(ctx)
	s, err := c.walk(ctx, walk, fullPatience(uint64(len(b.Rows))))
	if s == nil && err == nil {
		err = ErrGaveUp
	}
	return s, err
}

// fullPatience is the number of moves after which [Local] gives up.
func fullPatience(openRows uint64) uint64 {
	return 20_000*min(openRows*openRows, 1000) + 200*openRows
}

// walk goes on with the local search until it has made about patience moves in all.
func (c *call) walk(ctx context.Context, w *minconflicts.Walk, patience uint64) (board.Solution, error) {
	c.stats.Method = string(Local)
	before := w.Tried()
	s, err := w.Solve(ctx, patience)
	c.stats.Nodes += w.Tried() - before
	return s, err
}
