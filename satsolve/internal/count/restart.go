package count

import "slices"

// restarts alternates between two modes, for ever longer times. The focused mode
// restarts whenever recent clauses have a higher glue than usual, which suits
// refutations. The stable mode restarts seldom, by Luby's sequence, and returns to
// the longest assignment that had no conflict, which suits finding a model (Biere
// and Fleury, "Chasing Target Phases", POS 2020).
type restarts struct {
	unit, mode            int64
	conflicts, last       int64 // in all, and at the last restart
	recentGlue, usualGlue float64

	stable          bool
	modes, nextMode int64
	lubyIndex, luby int64
	target          []lit // by variable
	targetSize      int
}

const noTarget lit = -1

func newRestarts(t tuning, vars int) restarts {
	return restarts{
		unit: t.restartEvery, mode: t.modeLength, nextMode: t.modeLength,
		lubyIndex: 1, luby: 1, target: slices.Repeat([]lit{noTarget}, vars),
	}
}

func (r *restarts) noteConflict(glue int) {
	r.conflicts++
	r.recentGlue += (float64(glue) - r.recentGlue) / float64(min(r.conflicts, 32))
	r.usualGlue += (float64(glue) - r.usualGlue) / float64(min(r.conflicts, 8192))
}

func (r *restarts) restartDue() bool {
	switch since := r.conflicts - r.last; {
	case r.conflicts >= r.nextMode:
		r.stable = !r.stable
		r.modes++
		r.nextMode = r.conflicts + r.mode*(1+r.modes/2)*(1+r.modes/2)
		r.forgetTarget()
	case r.stable && since >= 128*r.unit*r.luby:
		if r.lubyIndex&-r.lubyIndex == r.luby { // Knuth's "reluctant doubling"
			r.lubyIndex, r.luby = r.lubyIndex+1, 1
		} else {
			r.luby *= 2
		}
		r.forgetTarget()
	case r.stable || since < r.unit || r.recentGlue < 1.1*r.usualGlue:
		return false
	}
	r.last = r.conflicts
	return true
}

func (r *restarts) keepTarget(consistent []lit) {
	if r.stable && len(consistent) > r.targetSize {
		r.targetSize = len(consistent)
		for _, l := range consistent {
			r.target[l.variable()] = l
		}
	}
}

// forgetTarget lets the next assignment replace the target, however short it is.
func (r *restarts) forgetTarget() { r.targetSize = 0 }
