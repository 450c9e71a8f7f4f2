package checkpoint

import (
	"container/heap"
	"context"
	"math"
	"slices"

	"github.com/nqsat/nqsat/internal/native/cubes"
)

// diveEvery is how many tasks there are for each that is chosen by its promise.
const diveEvery = 4

// A schedule hands out the cubes that are left of a decision's shard. Their order
// is no part of the format.
//
// Most are taken at a stride that scatters them evenly over the shard, so that
// the finished ones are a fair sample of the rest. The others come from a
// best-first search of the tree of cubes. That finds a solution early if there is
// one, and refutes at one stroke any subtree that the engine's bound rules out.
type schedule struct {
	job
	root  cubes.Node
	units []int  // ascending
	taken []bool // by index of units
	left  int    // units that are not taken

	tasks      int // handed out so far
	at, stride int // indexes of units
	frontier   frontier
}

func newSchedule(j job, root cubes.Node, units []int) *schedule {
	s := &schedule{job: j, root: root, units: units, taken: make([]bool, len(units)), left: len(units)}
	// Steps of the golden section spread best. They meet every index if they
	// share no factor with the number of indexes.
	for s.stride = int(float64(len(units))/math.Phi) + 1; gcd(s.stride, len(units)) > 1; {
		s.stride++
	}
	if j.engine.Promise != nil {
		s.frontier = frontier{{first: root.First, units: root.Units}}
	}
	return s
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// next returns nil once every unit is taken.
func (s *schedule) next(ctx context.Context) (*task, error) {
	if s.left == 0 {
		return nil, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// A sample comes first: a roomy board is solved sooner than it is judged.
	if s.tasks++; s.tasks%diveEvery == 2 && len(s.frontier) > 0 {
		return s.dive(ctx)
	}
	for {
		if s.at = (s.at + s.stride) % len(s.units); !s.taken[s.at] {
			t := s.take(s.root.Find(s.units[s.at], 1))
			t.isSample = true
			return t, nil
		}
	}
}

// dive goes down from the best node of the frontier, always to the better child,
// and leaves the other on the frontier. Each unit that is left stays below some
// node there.
func (s *schedule) dive(ctx context.Context) (*task, error) {
	best := heap.Pop(&s.frontier).(candidate)
	for !s.hasLeft(best.first, best.units) {
		best = heap.Pop(&s.frontier).(candidate)
	}
	node := s.root.Find(best.first, best.units)
	for !best.isRefuted {
		left, right, ok := node.Split()
		switch {
		case !ok:
			return s.take(node), nil
		case !s.hasLeft(left.First, left.Units):
			node = right
		case !s.hasLeft(right.First, right.Units):
			node = left
		default:
			var other candidate
			var err error
			if best, err = s.judge(ctx, left); err == nil {
				other, err = s.judge(ctx, right)
			}
			if err != nil {
				return nil, err
			}
			if node = left; other.outranks(best) {
				node, best, other = right, other, best
			}
			heap.Push(&s.frontier, other)
		}
	}
	t := s.take(node)
	t.search = nil
	return t, nil
}

func (s *schedule) judge(ctx context.Context, n cubes.Node) (candidate, error) {
	logSolutions, possible, err := s.engine.Promise(ctx, n.Of(s.problem))
	c := candidate{first: n.First, units: n.Units, isRefuted: !possible}
	c.promise = logSolutions - math.Log(float64(n.Units))
	return c, err
}

// within returns the indexes of the units of a node: from the one up to the other.
func (s *schedule) within(first, units int) (from, to int) {
	from, _ = slices.BinarySearch(s.units, first)
	to, _ = slices.BinarySearch(s.units, first+units)
	return from, to
}

func (s *schedule) hasLeft(first, units int) bool {
	from, to := s.within(first, units)
	return slices.Contains(s.taken[from:to], false)
}

func (s *schedule) take(n cubes.Node) *task {
	t := &task{search: func(ctx context.Context) ([]int, error) { return s.engine.First(ctx, n.Of(s.problem)) }}
	for i, to := s.within(n.First, n.Units); i < to; i++ {
		if s.taken[i] {
			continue
		}
		s.taken[i], s.left = true, s.left-1
		if unit, end := s.units[i], len(t.runs)-1; end >= 0 && t.runs[end].last+s.Shard.Parts == unit {
			t.runs[end].last = unit
		} else {
			t.runs = append(t.runs, record{first: unit, last: unit})
		}
	}
	return t
}

// A candidate stands for a node, which would take far more memory.
type candidate struct {
	first, units int
	promise      float64 // the logarithm of the solutions in each unit, estimated
	isRefuted    bool
}

// outranks puts refuted nodes first, since they cost nothing more.
func (c candidate) outranks(d candidate) bool {
	return !d.isRefuted && (c.isRefuted || c.promise > d.promise)
}

// A frontier is a [heap.Interface] with the best candidate on top.
type frontier []candidate

func (f *frontier) Len() int           { return len(*f) }
func (f *frontier) Less(i, j int) bool { return (*f)[i].outranks((*f)[j]) }
func (f *frontier) Swap(i, j int)      { (*f)[i], (*f)[j] = (*f)[j], (*f)[i] }
func (f *frontier) Push(c any)         { *f = append(*f, c.(candidate)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
