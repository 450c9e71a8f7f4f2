package checkpoint

import (
	"errors"
	"fmt"
	"math/big"
)

// ErrDisagreement is wrapped by the error for two records of one unit that differ.
var ErrDisagreement = errors.New("two records of one unit differ")

// A ledger adds up the records of one or more files, each unit once.
type ledger struct {
	entries []entry // by unit
	files   []string

	sum, addend big.Int
	units       int   // that have a record
	repeats     int   // records of a unit that had one already
	solution    []int // of a decision: the first that was read
}

type entry struct {
	count uint64
	file  int32 // the last that had the unit, from 1; 0 for none
}

func newLedger(planUnits int) *ledger { return &ledger{entries: make([]entry, planUnits)} }

func (l *ledger) has(unit int) bool { return l.entries[unit].file != 0 }

// read adds the records of a file, and returns the number of units in it.
func (l *ledger) read(name string, r *reader) (units int, err error) {
	l.files = append(l.files, name)
	err = r.readRecords(func(rec record) error {
		if err := l.takeSolution(&r.header, rec); err != nil {
			return err
		}
		for unit := rec.first; unit <= rec.last; unit += r.header.shard.Parts {
			if int(l.entries[unit].file) != len(l.files) {
				units++
			}
			if err := l.enter(&r.header, unit, rec.count); err != nil {
				return err
			}
		}
		return nil
	})
	return units, err
}

func (l *ledger) takeSolution(h *header, r record) error {
	if h.goal == counting || r.count == 0 {
		return nil
	}
	solution, err := h.solutionOf(r.queens)
	if l.solution == nil {
		l.solution = solution
	}
	return err
}

// enter notes what the file that is being read says of a unit.
func (l *ledger) enter(h *header, unit int, count uint64) error {
	switch e := l.entries[unit]; {
	case e.file == 0:
		l.units++
		l.sum.Add(&l.sum, l.addend.SetUint64(count))
	case e.count == count:
		l.repeats++
	case h.goal == deciding:
		verdicts := [...]string{refuted, solved}
		return fmt.Errorf("%w: unit %d is %s here, and %s in %s; the board is verified, "+
			"so the file that refutes it is wrong",
			ErrDisagreement, unit, verdicts[count], verdicts[e.count], l.files[e.file-1])
	default:
		return fmt.Errorf("%w: unit %d has %d here, and %d in %s; count %s again, into a new file, "+
			"to see which is right",
			ErrDisagreement, unit, count, e.count, l.files[e.file-1], h.describe(h.shard))
	}
	l.entries[unit] = entry{count, int32(len(l.files))}
	return nil
}
