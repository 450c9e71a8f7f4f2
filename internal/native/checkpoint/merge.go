package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/board"
)

// ErrIncomplete is wrapped by the error for a merge that lacks units.
var ErrIncomplete = errors.New("incomplete")

// A Merger joins the checkpoints of one count or decision. The zero value is ready.
type Merger struct {
	first    header
	ledger   *ledger        // nil until a file has a header
	finished map[Shard]bool // for each shard that has a file, whether one of them has all its units
}

// Add reads one file, which may still be growing. After an error the merger is of no use.
func (m *Merger) Add(name string, in io.Reader) error {
	r, err := newReader(in)
	if errors.Is(err, errHeaderCut) {
		return nil // its work stopped before it began
	}
	if err == nil {
		err = m.admit(r.header)
	}
	if err != nil {
		return err
	}
	units, err := m.ledger.read(name, r)
	m.finished[r.header.shard] = m.finished[r.header.shard] || units == r.header.shardUnits
	return err
}

// admit refuses a header whose units mean something else than the first one's.
func (m *Merger) admit(h header) error {
	if m.ledger == nil {
		if _, err := h.plan(context.Background()); err != nil {
			return err
		}
		m.first, m.ledger, m.finished = h, newLedger(h.planUnits), map[Shard]bool{}
		return nil
	}
	if diff := difference(h.problem, m.first.problem); diff != "" {
		return fmt.Errorf("a checkpoint of another problem than %s, with %s: merge the files of one %v",
			m.ledger.files[0], diff, m.first.goal)
	}
	if h.goal != m.first.goal {
		return fmt.Errorf("a checkpoint of a %v, but %s is of a %v: merge the files of one or the other",
			h.goal, m.ledger.files[0], m.first.goal)
	}
	if h.planID != m.first.planID || h.planUnits != m.first.planUnits {
		return fmt.Errorf("its %v is split another way than that of %s (plan %s with %d units, not %s with %d): "+
			"begin all shards with one release of nqsat",
			h.goal, m.ledger.files[0], h.planID, h.planUnits, m.first.planID, m.first.planUnits)
	}
	return nil
}

// Merged is what the files of a merger hold.
type Merged struct {
	Problem    board.Problem // with N = 0 if no file has a header
	IsDecision bool
	// Total is nil unless every unit is there, or a decision has a Solution. For a
	// decision it is 0 if every unit is refuted.
	Total    *big.Int
	Solution board.Solution // verified
	Units    int
	Repeats  int // records that agree with an earlier one of their unit
}

// Result returns the answer, or an [ErrIncomplete] that names the shards to run.
func (m *Merger) Result() (Merged, error) {
	if m.ledger == nil {
		return Merged{}, fmt.Errorf("the merge is %w: no file holds any work yet", ErrIncomplete)
	}
	merged := Merged{
		Problem: m.first.problem, IsDecision: m.first.goal == deciding,
		Solution: m.ledger.solution, Units: m.ledger.units, Repeats: m.ledger.repeats,
	}
	if merged.Solution == nil && merged.Units < m.first.planUnits {
		return merged, fmt.Errorf("the %v is %w, with %d of %d units: %s",
			m.first.goal, ErrIncomplete, merged.Units, m.first.planUnits, m.wanted())
	}
	merged.Total = &m.ledger.sum
	return merged, nil
}

// wanted names the shards that would complete the work. If files differ in their
// number of shards, it goes by the number that has the greatest part finished.
func (m *Merger) wanted() string {
	finished := map[int][]int{} // the indexes, by the number of parts
	for shard, isFinished := range m.finished {
		indexes := finished[shard.Parts]
		if isFinished {
			indexes = append(indexes, shard.Index)
		}
		finished[shard.Parts] = indexes
	}
	parts := slices.MaxFunc(slices.Sorted(maps.Keys(finished)), func(a, b int) int {
		return cmp.Compare(int64(len(finished[a]))*int64(b), int64(len(finished[b]))*int64(a))
	})
	switch indexes := finished[parts]; {
	case len(indexes) == parts:
		return "some header claims too few units for its shard"
	case parts == 1:
		return "resume it with the command that began it"
	case len(indexes) == parts-1:
		return fmt.Sprintf("shard %s of %d is missing or unfinished", gaps(indexes, parts), parts)
	default:
		return fmt.Sprintf("shards %s of %d are missing or unfinished", gaps(indexes, parts), parts)
	}
}

// gaps lists the numbers from 1 to last that are not present, as sbatch --array
// takes them: 2,5-7.
func gaps(present []int, last int) string {
	var ranges []string
	from := 1
	for _, next := range append(slices.Sorted(slices.Values(present)), last+1) {
		switch {
		case next == from+1:
			ranges = append(ranges, strconv.Itoa(from))
		case next > from:
			ranges = append(ranges, fmt.Sprintf("%d-%d", from, next-1))
		}
		from = next + 1
	}
	return strings.Join(ranges, ",")
}
