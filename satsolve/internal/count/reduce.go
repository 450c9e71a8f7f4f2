package count

import (
	"cmp"
	"math"
	"slices"
)

// reduction deletes learnt clauses, which would else fill the memory and slow
// propagation. Those of low glue are the most useful (Audemard and Simon,
// "Predicting Learnt Clauses Quality in Modern SAT Solvers", IJCAI 2009).
type reduction struct {
	firstLearnt int32 // the offset in the arena where the learnt clauses start
	lastModel   int64 // the number of conflicts when the latest model was found
	nextReduce  int64
	candidates  []int32
}

// The intervals stop growing, and even the best clauses go past a total size,
// so that a search of any length runs in bounded memory.
const (
	longestInterval = 200 // times the first
	maxLearntLits   = 1 << 25
	deleted         = -1 // in usedField
)

func (e *engine) reduceIfDue() {
	crowded := len(e.arena)-int(e.firstLearnt) > maxLearntLits
	if e.search.Conflicts < e.nextReduce && !crowded {
		return
	}
	// Where models are close together, a clause is seldom needed again and only costs time.
	// So the interval grows with the conflicts since the latest model, and with the cost of compact.
	growth := math.Sqrt(1+float64(e.search.Conflicts-e.lastModel)/100) + float64(len(e.lits))/50_000
	e.nextReduce = e.search.Conflicts + int64(min(growth, longestInterval)*float64(e.tuning.reduceEvery))

	e.candidates = e.candidates[:0]
	for at := e.firstLearnt; int(at) < len(e.arena); at += headerSize + int32(e.arena[at+sizeField]) {
		glue, used := e.arena[at+glueField], e.arena[at+usedField] == 1
		e.arena[at+usedField] = 0
		if useful := glue <= 2 || used && glue <= 6; (crowded || !useful) && !e.isReason(at) {
			e.candidates = append(e.candidates, at)
		}
	}
	slices.SortFunc(e.candidates, func(a, b int32) int {
		return cmp.Or(cmp.Compare(e.arena[a+glueField], e.arena[b+glueField]), cmp.Compare(b, a))
	})
	for _, at := range e.candidates[len(e.candidates)/2:] {
		e.arena[at+usedField] = deleted
		e.search.used.deletions++
	}
	e.compact()
}

func (e *engine) isReason(at int32) bool {
	first := e.clause(at)[0]
	return e.value[first] == yes && e.vars[first.variable()].reason == reason{byClause, at}
}

// compact closes the gaps that deleted clauses leave, and watches the others at their new offsets.
func (e *engine) compact() {
	for l, watches := range e.watches {
		e.watches[l] = slices.DeleteFunc(watches, func(w watch) bool { return w.clause >= e.firstLearnt })
	}
	to := e.firstLearnt
	for at := to; int(at) < len(e.arena); {
		size := headerSize + int32(e.arena[at+sizeField])
		if e.arena[at+usedField] != deleted {
			if e.isReason(at) {
				e.vars[e.clause(at)[0].variable()].reason.at = to
			}
			copy(e.arena[to:], e.arena[at:at+size])
			e.watch(to)
			to += size
		}
		at += size
	}
	e.arena = e.arena[:to]
}
