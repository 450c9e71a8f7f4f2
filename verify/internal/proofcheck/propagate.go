package proofcheck

import "slices"

// A watch stands in the list of one of a clause's first two literals. While
// neither is false the clause cannot propagate, so nothing else needs a look.
type watch struct {
	other  literal // of the same clause: if it is true, so is the clause
	clause ref
}

// The implications of a literal are its clauses of two literals. Most clauses of
// an encoding are such, and they propagate without a look at the store.
type implications struct {
	list  []watch
	stale bool // a clause of the list may be deleted
}

func (d *drat) watch(c ref) {
	clause := d.store.literals(c)
	if len(clause) == 2 {
		for i, l := range clause {
			d.binaries[l].list = append(d.binaries[l].list, watch{clause[1-i], c})
		}
		return
	}
	d.watches[clause[0]] = append(d.watches[clause[0]], watch{clause[1], c})
	d.watches[clause[1]] = append(d.watches[clause[1]], watch{clause[0], c})
}

// propagate draws the consequences of the trail from position next on.
func (d *drat) propagate(next int) (conflict bool) {
	for ; next < len(d.trail); next++ {
		falsified := d.trail[next].not()
		d.place[falsified>>1] = uint32(next)
		binaries := &d.binaries[falsified]
		if binaries.stale {
			*binaries = implications{list: slices.DeleteFunc(binaries.list,
				func(w watch) bool { return d.store.deleted(w.clause) })}
		}
		for _, w := range binaries.list {
			switch d.value[w.other] {
			case isOpen:
				d.assign(w.other)
			case isFalse:
				return true
			}
		}
		if len(d.watches[falsified]) > 0 && d.visit(falsified) {
			return true
		}
	}
	return false
}

// visit looks at the clauses that watch a literal that has become false.
func (d *drat) visit(falsified literal) (conflict bool) {
	list, value := d.watches[falsified], d.value
	kept := 0
	for i, w := range list {
		if value[w.other] == isTrue {
			list[kept] = w
			kept++
			continue
		}
		if d.store.deleted(w.clause) {
			continue
		}
		clause := d.store.literals(w.clause)
		w.other = clause[0] ^ clause[1] ^ falsified
		if value[w.other] != isTrue {
			resume := &d.store.words[w.clause+resumeWord]
			if k := findWatch(clause, int(*resume), value); k != 0 {
				l := clause[k]
				clause[0], clause[1], clause[k], *resume = w.other, l, falsified, literal(k)
				d.watches[l] = append(d.watches[l], w)
				continue
			}
			if value[w.other] == isFalse {
				d.watches[falsified] = append(list[:kept], list[i:]...)
				return true
			}
			d.assign(w.other)
		}
		list[kept] = w
		kept++
	}
	d.watches[falsified] = list[:kept]
	return false
}

// findWatch returns the place of an unwatched literal that is not false, or 0.
// Going round from where the last search ended keeps long clauses linear.
func findWatch(clause []literal, start int, value []int8) int {
	for k := start; k < len(clause); k++ {
		if value[clause[k]] != isFalse {
			return k
		}
	}
	for k := 2; k < start; k++ {
		if value[clause[k]] != isFalse {
			return k
		}
	}
	return 0
}
