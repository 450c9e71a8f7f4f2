package notation

import (
	"cmp"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

// A series is a list of numbers that knows where its extremes were written. The
// side of the board may come after the list, and only then can they be judged.
type series struct {
	values      []int32
	least, most located
}

// readInto consumes a number and adds it to list.
func (s *source) readInto(list *series) error {
	number, err := s.number()
	if err != nil {
		return err
	}
	return s.add(list, number)
}

// add adds a number of the current line to list.
func (s *source) add(list *series, number int) (err error) {
	if len(list.values) == 0 || number < list.least.value {
		list.least = located{value: number, line: s.line}
	}
	if len(list.values) == 0 || number > list.most.value {
		list.most = located{value: number, line: s.line}
	}
	list.values, err = s.appendItem(list.values, number)
	return err
}

func (list *series) checkRange(what string, low, high int) error {
	for _, extreme := range []located{list.least, list.most} {
		if len(list.values) > 0 && (extreme.value < low || extreme.value > high) {
			return textio.Errorf(extreme.line, "%s runs from %d to %d, so it cannot be %d", what, low, high, extreme.value)
		}
	}
	return nil
}

// cellsOf pairs up rows and columns that count from base, on a board of side n.
func cellsOf(name string, rows, cols *series, base, n int) ([]board.Cell, error) {
	err := cmp.Or(rows.checkRange("a row in "+name, base, base+n-1), cols.checkRange("a column in "+name, base, base+n-1))
	if err != nil {
		return nil, err
	}
	cells := make([]board.Cell, len(rows.values))
	for i, row := range rows.values {
		cells[i] = board.Cell{Row: int(row) - base, Col: int(cols.values[i]) - base}
	}
	return cells, nil
}
