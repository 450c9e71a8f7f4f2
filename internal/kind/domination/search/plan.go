package search

import (
	"context"
	"iter"
	"sort"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
)

// PlanID names the way that a [Plan] splits the search. Checkpoints rest on it. Bounds
// and the order of the search may change freely. But the tasks and their order, the
// order of [box.inwards], the shape that stands for its images, and the sets that
// [good] tries, may change only under a new name, with this plan kept beside it.
const PlanID = "shapes-1"

// maxSurplus is how far k may pass n/2 in the search by lines. Beyond it, the
// empty lines tell little.
const maxSurplus = 6

// A task is a box with its first few lines decided. The zero task stands for
// the plain search of the whole board.
type task struct {
	span    [2]int // of the box, on each axis
	decided int    // how many lines
	empty   uint32 // bit i says whether line i of the box's order is empty
}

// A Plan splits the search into units. Unit 0 is the quick look with which [Find]
// begins, and each of the others is a task. Every set belongs to exactly one task.
type Plan struct {
	query
	boxes []task // the first task of each
	ends  []int  // the number of tasks up to each box's last
}

// NewPlan splits the search for k queens on the board of side n.
func NewPlan(n, k int) (*Plan, error) {
	q := query{n: n, k: k}
	if err := q.validate(); err != nil {
		return nil, err
	}
	return q.plan(), nil
}

func (q query) plan() *Plan {
	p := &Plan{query: q}
	switch {
	case q.k == 0 || q.k > q.n*q.n:
	case q.n-q.k < 2, q.k > q.n/2+maxSurplus: // there may be no box, or it tells little
		p.add(task{})
	default:
		for width := q.n - q.k; width <= q.n; width++ {
			for height := q.n - q.k; height <= q.n; height++ {
				p.addBox(width, height)
			}
		}
	}
	return p
}

func (p *Plan) addBox(width, height int) {
	switch span := [2]int{width, height}; {
	case height > width && p.uses(symmetryBound):
	case !p.alternate: // the work grows with k, and much more with its excess over n/2
		p.add(task{span: span, decided: max(min(p.k/2-2+2*p.k-p.n, 10, width+height-4), 0)})
	case width*height%2 == 1 && (min(width, height)+1)/2 >= p.n-p.k:
		p.add(task{span: span})
	}
}

func (p *Plan) add(first task) {
	p.boxes, p.ends = append(p.boxes, first), append(p.ends, p.size()+1<<first.decided)
}

// size returns the number of tasks.
func (p *Plan) size() int {
	if len(p.ends) == 0 {
		return 0
	}
	return p.ends[len(p.ends)-1]
}

// task numbers the tasks in a scattered order, so that their number measures progress.
func (p *Plan) task(i int) task {
	i = pool.Scatter(i, p.size())
	at := sort.SearchInts(p.ends, i+1)
	t := p.boxes[at]
	t.empty = uint32(p.ends[at] - 1 - i)
	return t
}

func (q query) tasks() iter.Seq2[task, float64] {
	return func(yield func(task, float64) bool) {
		p := q.plan()
		for i := 0; i < p.size() && yield(p.task(i), 1/float64(p.size())); {
			i++
		}
	}
}

// Units returns their number.
func (p *Plan) Units() int { return 1 + p.size() }

// Find returns a dominating set of one unit, if it has any. It adds to the nodes, if given.
func (p *Plan) Find(ctx context.Context, unit int, nodes *uint64) (queens []board.Cell, found bool, err error) {
	var s set
	if unit == 0 {
		s, err = good(ctx, p.n, p.k, nodes)
	} else {
		err = pool.Alone(ctx, nodes, func(meter *pool.Meter) {
			newWorker(p.query, meter).search(p.task(unit-1), func(c class) {
				s = c[0]
				meter.Stop()
			})
		})
	}
	return p.padded(s, err)
}

// Count returns the number of dominating sets of one unit. Unit 0 has none of its own.
func (p *Plan) Count(ctx context.Context, unit int) (sets uint64, err error) {
	if unit > 0 {
		err = pool.Alone(ctx, nil, func(meter *pool.Meter) {
			newWorker(p.query, meter).search(p.task(unit-1), func(c class) { sets += uint64(len(c)) })
		})
	}
	return sets, err
}
