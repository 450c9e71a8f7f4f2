package notation

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

// An object is a board, a summary, or both.
type jsonBoard struct {
	N                    int
	Status               string
	Queens, White, Black [][]int
}

// readJSON reads a stream of objects, as --format json prints them.
func readJSON(text io.Reader, form Form, n int, emit func(Placement) error) error {
	var pending bytes.Buffer // read, and not yet counted
	limited := &io.LimitedReader{R: io.TeeReader(text, &pending)}
	decoder, line := json.NewDecoder(limited), 1
	for {
		var o jsonBoard
		start := decoder.InputOffset()
		limited.N = longestBoard
		err := decoder.Decode(&o)
		if errors.Is(err, io.EOF) && limited.N > 0 {
			return nil
		}
		taken := pending.Bytes()
		first := line + bytes.Count(taken[:len(taken)-len(bytes.TrimLeft(taken, " \t\r\n"))], []byte("\n"))
		line += bytes.Count(pending.Next(int(decoder.InputOffset()-start)), []byte("\n"))

		p := newPlacement(first, n)
		switch {
		case err != nil && limited.N == 0:
			err = errTooLong
		case err != nil:
			err = fmt.Errorf("this is no JSON board: %w", err)
		case o.Status != "" && o.Queens == nil && o.White == nil && o.Black == nil:
			continue
		default:
			p.Queens, p.Black, err = o.armies(form)
		}
		if err != nil {
			return &textio.LineError{Line: first, Err: err}
		}
		if o.N != 0 {
			p.N = o.N
		}
		if err := emit(p); err != nil {
			return err
		}
	}
}

func (o jsonBoard) armies(form Form) (queens, black []board.Cell, err error) {
	if form != TwoArmies {
		queens, err = cellsOf("queens", o.Queens)
	} else if queens, err = cellsOf("white", o.White); err == nil {
		black, err = cellsOf("black", o.Black)
	}
	return queens, black, err
}

func cellsOf(field string, pairs [][]int) (cells []board.Cell, err error) {
	if pairs == nil {
		return nil, fmt.Errorf("the object has no list %q", field)
	}
	for _, pair := range pairs {
		if len(pair) != 2 {
			return nil, fmt.Errorf("each cell of %q must be [row, column]", field)
		}
		cells = append(cells, board.Cell{Row: pair[0] - 1, Col: pair[1] - 1})
	}
	return cells, nil
}
