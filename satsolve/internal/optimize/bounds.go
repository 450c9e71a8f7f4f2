package optimize

import (
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// bounds enclose the least cost.
type bounds struct {
	lower int64
	best  *model // or nil
}

// A model never changes.
type model struct {
	isTrue []bool // by variable
	cost   int64
}

func (m *model) holds(l encode.Lit) bool { return m.isTrue[l.Var()] == (l > 0) }

// divideWeights takes out their common factor, so that a bound can be rounded up to it.
func (r *run) divideWeights() {
	for _, t := range r.Terms {
		for rest := t.Weight; rest != 0; {
			r.unit, rest = rest, r.unit%rest
		}
	}
	r.Terms = slices.Clone(r.Terms)
	for i := range r.Terms {
		r.Terms[i].Weight /= r.unit
	}
}

func (r *run) start() {
	if r.Start == nil {
		return
	}
	r.best = &model{isTrue: make([]bool, r.Vars+1)}
	for _, v := range r.Start {
		r.best.isTrue[v] = true
	}
	r.best.cost = r.cost(r.best.holds)
	r.endIfMet()
}

func (r *run) cost(holds func(encode.Lit) bool) (cost int64) {
	for _, t := range r.Terms {
		if holds(t.Lit) {
			cost += t.Weight
		}
	}
	return cost
}

func (r *run) known() bounds {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.bounds
}

// offer takes a model, and reports whether it is the best so far.
func (r *run) offer(holds func(encode.Lit) bool) bool {
	cost := r.cost(holds)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.ended || r.best != nil && cost >= r.best.cost {
		return false
	}
	r.best = &model{make([]bool, r.Vars+1), cost}
	var trueVars []encode.Lit
	for v := encode.Lit(1); int(v) <= r.Vars; v++ {
		if holds(v) {
			r.best.isTrue[v], trueVars = true, append(trueVars, v)
		}
	}
	if err := r.Improved(trueVars); err != nil {
		r.end(err)
	}
	r.endIfMet()
	return true
}

// raise takes a lower bound for the models that are cheaper than the best. A
// search may rule out the others as it likes, so its bound may pass the best cost.
func (r *run) raise(lower int64) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.best != nil {
		lower = min(lower, r.best.cost)
	}
	if lower > r.lower && !r.ended {
		r.lower = lower
		r.Bounded(lower * r.unit)
		r.endIfMet()
	}
}

func (r *run) endIfMet() {
	if r.best != nil && r.lower == r.best.cost {
		r.end(nil)
	}
}

// conclude says that no model is cheaper than the best, or that there is none at all.
func (r *run) conclude() {
	if best := r.known().best; best != nil {
		r.raise(best.cost)
	}
	r.fail(nil)
}
