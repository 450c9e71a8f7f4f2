package colorsplit

import (
	"sort"

	"github.com/nqsat/nqsat/internal/native/tally"
)

// A Plan is the colour split of one problem. A unit is all the deals of one
// layer with the same rows. Units are numbered by layer, then by even rows, then
// by odd rows.
type Plan struct {
	grid     grid
	families []family
	units    int
	tuning   tuning
	cache    *cache
}

var _ tally.Plan = (*Plan)(nil)

// A family is the units that share their even rows. Its lists are those of the
// layer without the choices that outrank these rows.
type family struct {
	layer     *layer
	firstUnit int
	evenRows  choice
	oddRows   []choice // one for each unit
	cols      [2][]choice
	cost      uint64 // of each unit that is not infeasible

	oddMoments []int // of oddRows
	feasible   span  // the oddMoments that may have solutions
}

// A tuning holds the settings that change no count. Tests vary them.
type tuning struct {
	kernel    kernel
	batchSize int
	isSparse  func(n, queens int) bool // for the colour with more queens
}

func tuningFor(k kernel) tuning {
	t := tuning{kernel: k, batchSize: batchSize, isSparse: isSparse}
	if k.countsSlowly {
		t.isSparse = isSparseSooner
	}
	return t
}

func newPlan(g grid, layers []*layer) *Plan {
	p := &Plan{grid: g, tuning: tuningFor(fastestKernel()), cache: newCache(cacheCapacity(g.n))}
	for _, l := range layers {
		depths := g.depths(l)
		oddMoments := make([]int, len(l.rows[odd]))
		for i, rows := range l.rows[odd] {
			oddMoments[i] = g.momentOf(odd, rows.lines)
		}
		for _, rows := range l.rows[even] {
			f := family{
				layer: l, firstUnit: p.units, evenRows: rows, oddRows: upTo(l.rows[odd], rows.rank),
				cols:       [2][]choice{upTo(l.cols[even], rows.rank), upTo(l.cols[odd], rows.rank)},
				oddMoments: oddMoments, feasible: g.oddMomentsFor(l, rows.lines),
			}
			f.cost = p.unitCost(&f, &depths)
			p.families = append(p.families, f)
			p.units += len(f.oddRows)
		}
	}
	return p
}

// deals returns the number of deals in each unit of the family.
func (f *family) deals() uint64 { return uint64(len(f.cols[even]) * len(f.cols[odd])) }

// ID returns [ID].
func (p *Plan) ID() string { return ID }

// Units returns the number of units.
func (p *Plan) Units() int { return p.units }

// Cost estimates the time that a unit takes.
func (p *Plan) Cost(unit int) uint64 {
	f := p.familyOf(unit)
	if f.isInfeasible(unit - f.firstUnit) {
		return nanosPerUnit
	}
	return f.cost
}

// NewCounter returns a counter for the use of one goroutine.
func (p *Plan) NewCounter() tally.Counter {
	return &counter{
		plan: p, joiner: joiner{grid: &p.grid, tuning: &p.tuning, hits: new(hits), laneCounts: new(laneCounts)},
	}
}

func (p *Plan) familyOf(unit int) *family {
	return &p.families[sort.Search(len(p.families), func(i int) bool { return p.families[i].firstUnit > unit })-1]
}
