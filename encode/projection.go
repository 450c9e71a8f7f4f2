package encode

import (
	"fmt"
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/decimal"
	"github.com/nqsat/nqsat/internal/refusal"
)

// A ProjectStyle is a way to tell model counters which variables to count by. The
// empty one is ProjectMCC wherever the file would otherwise have another number of
// models than the formula, and ProjectNone elsewhere.
type ProjectStyle string

// The styles.
const (
	ProjectMCC  ProjectStyle = "mcc"  // "c t pmc" and "c p show", as in the model counting competition
	ProjectInd  ProjectStyle = "ind"  // "c ind", which older counters read
	ProjectNone ProjectStyle = "none" // no header, so every variable counts
)

const (
	maxProjected = 25_000_000 // variables in a header
	varsPerLine  = 100_000    // of a header, which keeps its lines within what readers take
)

// Project says that models which agree on these variables are the same. The
// formula's files then say so in their projection header.
func (f *Formula) Project(vars ...Lit) {
	if !f.owns(vars) {
		return
	}
	listed := make([]Lit, len(vars))
	for i, l := range vars {
		listed[i] = l.Var()
	}
	slices.Sort(listed)
	f.description.projection = slices.Compact(listed)
}

// Weigh gives a literal a weight for weighted model counting, in place of 1. A
// model weighs the product of its literals' weights.
func (f *Formula) Weigh(l Lit, weight *big.Rat) {
	if f.owns([]Lit{l}) {
		f.description.weights = append(f.description.weights, literalWeight{l, new(big.Rat).Set(weight)})
	}
}

type literalWeight struct {
	lit    Lit
	weight *big.Rat
}

// Weights returns the weights that were given to [Formula.Weigh], the last for each
// literal, or nil if there are none. The numbers must not be changed.
func (f *Formula) Weights() (weights map[Lit]*big.Rat) {
	if len(f.description.weights) > 0 {
		weights = map[Lit]*big.Rat{}
	}
	for _, w := range f.description.weights {
		weights[w.lit] = w.weight
	}
	return weights
}

func (o WriteOptions) checkProjection(format Format) error {
	switch o.ProjectStyle {
	case "", ProjectNone:
		return nil
	case ProjectMCC, ProjectInd:
		if format == ICNF {
			return refusal.Unsupported("the icnf format has no projection header")
		}
		return nil
	}
	return refusal.Unsupported("unknown style of projection %q: choose %s, %s or %s",
		o.ProjectStyle, ProjectMCC, ProjectInd, ProjectNone)
}

// chooseProjection settles the style, once the size of the file is known.
func (w *fileWriter) chooseProjection() error {
	projected := w.formula.vars
	if listed := w.formula.description.projection; listed != nil {
		projected = len(listed)
	}
	if w.ProjectStyle == "" {
		w.ProjectStyle = ProjectNone
		freeAuxiliaries := w.vars > int64(w.formula.vars) && !w.OneToOne
		if w.Format != ICNF && (freeAuxiliaries || projected < w.formula.vars) {
			w.ProjectStyle = ProjectMCC
		}
	}
	if w.ProjectStyle != ProjectNone && projected > maxProjected {
		return fmt.Errorf("%d variables is %w for a projection header, whose limit is %d: use projection %s",
			projected, board.ErrTooLarge, maxProjected, ProjectNone)
	}
	return nil
}

// writeBeforeHeader writes the comments for counters that precede a "p" line.
func (w *fileWriter) writeBeforeHeader() {
	isWeighted := len(w.formula.description.weights) > 0
	switch {
	case w.ProjectStyle == ProjectMCC && isWeighted:
		w.comment("t pwmc")
	case w.ProjectStyle == ProjectMCC:
		w.comment("t pmc")
	case isWeighted:
		w.comment("t wmc")
	}
	if w.ProjectStyle == ProjectInd {
		w.writeProjection(" ind ")
	}
}

// writeAfterHeader writes those that follow it.
func (w *fileWriter) writeAfterHeader() {
	if w.ProjectStyle == ProjectMCC {
		w.writeProjection(" p show ")
	}
	weights := w.formula.Weights()
	vars := slices.Collect(maps.Keys(weights))
	for i, l := range vars {
		vars[i] = l.Var()
	}
	slices.Sort(vars)
	for _, v := range slices.Compact(vars) {
		for _, l := range []Lit{v, -v} { // counters differ on what a lone weight says of the negation
			text := "1"
			if weight := weights[l]; weight != nil {
				text = decimal.String(weight)
			}
			fmt.Fprintf(w.Writer, "%s p weight %d %s 0\n", w.marker, l, text)
		}
	}
}

func (w *fileWriter) writeProjection(keyword string) {
	var line []Lit
	for v := range w.formula.projectedVars() {
		if len(line) == varsPerLine {
			w.writeLits(w.marker+keyword, line)
			line = line[:0]
		}
		line = append(line, v)
	}
	w.writeLits(w.marker+keyword, line)
	w.comments++
}

func (f *Formula) projectedVars() iter.Seq[Lit] {
	if listed := f.description.projection; listed != nil {
		return slices.Values(listed)
	}
	return firstVars(f.vars)
}

func firstVars(count int) iter.Seq[Lit] {
	return func(yield func(Lit) bool) {
		for v := range Lit(count) {
			if !yield(v + 1) {
				return
			}
		}
	}
}
