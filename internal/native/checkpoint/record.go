package checkpoint

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/verify"
)

// ErrWrongSolution is wrapped by the error for a board, found or recorded, that
// the verifier rejects.
var ErrWrongSolution = errors.New("the board is no solution")

// The verdicts in the records of a decision.
const (
	refuted = "refuted"
	solved  = "solved"
)

// A record is the outcome of the shard's units from first to last. Only refuted
// units come several to a record.
type record struct {
	first, last int
	count       uint64 // of a decision: 1 if it is solved, else 0
	queens      []int  // if it is solved: a puzzle's numbers, or the columns in the rows without a given
}

func (r record) units(s Shard) int { return (r.last-r.first)/s.Parts + 1 }

// appendRecord appends a record's line. Its checksum goes on from the header's,
// so that a record is worthless in the file of any other work.
func (h *header) appendRecord(dst []byte, headerSum uint32, r record) []byte {
	start := len(dst)
	dst = strconv.AppendInt(dst, int64(r.first), 10)
	if r.last != r.first {
		dst = strconv.AppendInt(append(dst, '-'), int64(r.last), 10)
	}
	switch dst = append(dst, ' '); {
	case h.goal == counting:
		dst = strconv.AppendUint(dst, r.count, 10)
	case r.count == 0:
		dst = append(dst, refuted...)
	default:
		dst = append(dst, solved...)
		for _, queen := range r.queens {
			dst = strconv.AppendInt(append(dst, ' '), int64(queen+1), 10)
		}
	}
	return fmt.Appendf(dst, " %08x\n", crc32.Update(headerSum, crc32.IEEETable, dst[start:]))
}

// parseRecord reads the words of a record, as far as they are there, and fills in
// the rest. The caller compares them with how that record would be written.
func (h *header) parseRecord(words []string) (r record, ok bool) {
	if r.first, ok = parseNumber(words[0]); h.goal == counting {
		var err error
		if r.last = r.first; len(words) > 1 {
			r.count, err = strconv.ParseUint(words[1], 10, 64)
		}
		return r, ok && err == nil && r.first < h.planUnits
	}
	r.last = r.first
	if first, last, isRange := strings.Cut(words[0], "-"); isRange {
		// Here and below, a word that is no number fails the caller's comparison.
		r.first, _ = parseNumber(first)
		r.last, ok = parseNumber(last)
	} else if len(words) > 1 && strings.HasPrefix(solved, words[1]) {
		r.count, r.queens = 1, make([]int, h.recordedQueens())
		for i, word := range words[2:min(len(words), 2+len(r.queens))] {
			queen, _ := parseNumber(word)
			r.queens[i] = queen - 1
		}
	}
	return r, ok && r.first <= r.last && r.last < h.planUnits && h.shard.has(r.first) && h.shard.has(r.last)
}

// startsUnits reports whether the text could be the start of a record's first word.
func (h *header) startsUnits(text string) bool {
	first, last, _ := strings.Cut(text, "-")
	unit, ok := parseNumber(first)
	return h.goal == deciding && ok && unit < h.planUnits && strings.Trim(last, "0123456789") == ""
}

func parseNumber(text string) (int, bool) {
	number, err := strconv.ParseUint(text, 10, strconv.IntSize-1)
	return int(number), err == nil
}

// givenColumns returns the column of each row's given queen, and −1 for none.
func givenColumns(p board.Problem) board.Solution {
	s := slices.Repeat(board.Solution{-1}, p.N)
	for _, q := range p.Queens {
		s[q.Row] = q.Col
	}
	return s
}

// recordedQueens returns how many a record has. N-queens leaves out the rows with a
// given, which the header has already, so that the record of a huge board stays short.
func (h *header) recordedQueens() int {
	if h.puzzlePlan != nil {
		return h.puzzlePlan.Queens
	}
	inOneRow := func(a, b board.Cell) bool { return a.Row == b.Row }
	return h.problem.N - len(slices.CompactFunc(slices.Clone(h.problem.Queens), inOneRow))
}

// recorded returns those queens of a solution.
func (h *header) recorded(solution []int) (queens []int) {
	if h.puzzlePlan != nil {
		return solution
	}
	for row, given := range givenColumns(h.problem) {
		if given < 0 {
			queens = append(queens, solution[row])
		}
	}
	return queens
}

// solutionOf undoes recorded, and has the verifier check the result.
func (h *header) solutionOf(queens []int) ([]int, error) {
	solution := queens
	if h.puzzlePlan == nil {
		solution = givenColumns(h.problem)
		for row, given := range solution {
			if given < 0 {
				solution[row], queens = queens[0], queens[1:]
			}
		}
	}
	if err := h.check(solution); err != nil {
		return nil, fmt.Errorf("%w; delete this line, and its unit is decided again", err)
	}
	return solution, nil
}

func (h *header) check(solution []int) (err error) {
	if h.puzzlePlan != nil {
		err = h.puzzlePlan.Check(solution)
	} else {
		err = checkQueens(h.problem, solution)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrWrongSolution, err)
	}
	return nil
}

func checkQueens(p board.Problem, s board.Solution) error {
	verifier, err := verify.New(p)
	if err != nil {
		return err
	}
	return verifier.Solution(s)
}
