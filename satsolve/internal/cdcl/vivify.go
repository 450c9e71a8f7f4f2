package cdcl

import (
	"cmp"
	"slices"
)

// vivify makes the literals of a clause false, one by one, and propagates. If that
// meets a conflict early, or implies one of them, a part of the clause will do
// (Luo and others, "An Effective Learnt Clause Minimization Approach", IJCAI 2017).
// It takes either the better learnt clauses or the formula's own.
func (s *Solver) vivify(learnt bool, effort uint64) {
	limit := s.ticks + effort
	for _, trial := range s.vivifyTrials(learnt, effort/ticksPerTrial+1) {
		if s.ticks > limit || s.stopped() || !s.settle() {
			break
		}
		s.arena[trial.clause+flagsWord] |= vivifiedFlag
		s.vivifyClause(trial.clause, trial.lits)
	}
	s.undo(0)
}

const ticksPerTrial = 16 // few trials take less

type trial struct {
	clause ref
	lits   []lit
}

// vivifyTrials lists the clauses that were not tried yet, lowest glue first. Common
// literals come first, and clauses that start alike come together, to share their
// decisions.
func (s *Solver) vivifyTrials(learnt bool, most uint64) []trial {
	isCandidate := func(c ref) bool {
		return s.has(c, learntFlag) == learnt && s.size(c) > 2 && s.glue(c) <= secondTier
	}
	var trials []trial
	counts, total := make([]int32, len(s.values)), 0
	for c := range s.scan() {
		if uint64(len(trials)) < most && isCandidate(c) && !s.has(c, vivifiedFlag) {
			trials, total = append(doubled(trials, 1), trial{clause: c}), total+s.size(c)
			for _, l := range s.lits(c) {
				counts[l]++
			}
		}
	}
	if len(trials) == 0 { // next time, start again
		for c := range s.scan() {
			if isCandidate(c) {
				s.arena[c+flagsWord] &^= vivifiedFlag
			}
		}
	}
	commonFirst := func(a, b lit) int {
		return cmp.Compare(pair(uint32(counts[b]), uint32(b)), pair(uint32(counts[a]), uint32(a)))
	}
	block := make([]lit, 0, total)
	for i := range trials {
		start := len(block)
		block = append(block, s.lits(trials[i].clause)...)
		trials[i].lits = block[start:]
		slices.SortFunc(trials[i].lits, commonFirst)
	}
	slices.SortFunc(trials, func(a, b trial) int {
		if d := s.glue(a.clause) - s.glue(b.clause); d != 0 {
			return d
		}
		return slices.CompareFunc(a.lits, b.lits, commonFirst)
	})
	return trials
}

func (s *Solver) vivifyClause(c ref, lits []lit) {
	if slices.ContainsFunc(lits, func(l lit) bool { return s.values[l] == isTrue && s.levelOf(l) == 0 }) {
		return
	}
	level := int32(0)
	for _, l := range lits {
		if level < s.level() && s.trail[s.levels[level+1].start] == l.not() {
			level++
			continue
		}
		if s.values[l] == isFalse && s.levelOf(l) <= level {
			continue
		}
		if s.undo(level); s.values[l] == isTrue {
			why := s.info[l.variable()].reason
			s.decisionsBehind(0, &why)
			s.learnt = append(s.learnt, l)
			s.shorten(c, why, level)
			return
		}
		level++
		if s.decide(l.not()); !s.propagate() {
			s.decisionsBehind(s.conflict.lit, &s.conflict.reason)
			s.shorten(c, s.conflict.reason, level-1)
			return
		}
	}
}

// shorten acts on s.learnt, a part of c that follows from the trail by the last
// reason. It goes back to the given level.
func (s *Solver) shorten(c ref, last reason, level int32) {
	switch d := last.clause; {
	case d != c && d != 0 && d < bySum && !s.has(d, garbageFlag) && s.subsumes(d, c):
		if !s.has(c, learntFlag) {
			s.arena[d+flagsWord] &= vivifiedFlag
		} else if s.glue(d) > s.glue(c) {
			s.arena[d+flagsWord] = s.arena[c+flagsWord]
		}
		s.retry(c)
		s.discard(c)
	case len(s.learnt) < s.size(c):
		s.retry(c)
		s.hintConflict(s.learnt, d)
		shorter := s.replace(c, s.learnt)
		for _, l := range s.learnt { // so that attach has nothing to take back, and saves no phases
			level = min(level, s.levelOf(l)-1)
		}
		if len(s.learnt) < 2 {
			level = 0
		}
		s.undo(level)
		s.attach(shorter)
	}
	s.undo(level)
}

func (s *Solver) subsumes(d, c ref) bool {
	s.setMarks(s.lits(c), true)
	all := !slices.ContainsFunc(s.lits(d), func(l lit) bool { return !s.marks[l] })
	s.setMarks(s.lits(c), false)
	return all
}
