package legend

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

// Read returns the legend in the comments that open an exported file, of any
// format. Comments of other tools are passed over. A DIMACS file is read to its
// end, so that a damaged one is noticed.
func Read(r io.Reader) (*Legend, error) {
	in, err := textio.Text(r)
	if err != nil {
		return nil, err
	}
	p := parser{sum: crc32.NewIEEE()}
	for line := 1; ; line++ {
		comment, isComment, err := readComment(in)
		switch {
		case err != nil:
			return nil, err
		case !isComment && p.legend == nil:
			return nil, errors.New("no nqsat comments describe the problem: give -n N instead for a file with the plain numbering")
		case !isComment && !p.ended:
			return nil, textio.Errorf(line, "the nqsat comments are cut off")
		case !isComment:
			return p.legend, checkBody(in, line, p.legend.Vars())
		}
		if err := p.add(comment); err != nil {
			return nil, &textio.LineError{Line: line, Err: err}
		}
	}
}

// readComment reads the next line if it is a comment or blank. It returns only
// the start of a very long one, which cannot be ours.
func readComment(in *bufio.Reader) (comment string, isComment bool, err error) {
	first, err := in.ReadByte()
	for err == nil && (first == ' ' || first == '\t' || first == '\r') {
		first, err = in.ReadByte()
	}
	switch {
	case errors.Is(err, io.EOF):
		return "", false, nil
	case err != nil || first == '\n':
		return "", true, err
	case first != 'c' && first != 'C' && first != '*':
		return "", false, in.UnreadByte()
	}
	text, err := in.ReadSlice('\n')
	comment = string(text)
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = in.ReadSlice('\n')
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return comment, true, err
}

// checkBody reads what follows the comments, from the given line on, if it is DIMACS.
func checkBody(in *bufio.Reader, line, cells int) error {
	head, _ := in.Peek(32) // a failed read fails again below
	if words := bytes.Fields(bytes.ToLower(head)); len(words) > 1 && (string(words[0]) != "p" || string(words[1]) != "cnf") {
		return nil
	}
	body, err := dimacs.NewReader(in)
	if err == nil && body.Vars < cells {
		return textio.Errorf(line, "the header has %d variables, but the nqsat comments describe %d", body.Vars, cells)
	}
	for err == nil {
		_, err = body.Next()
	}
	if located, ok := errors.AsType[*textio.LineError](err); ok {
		located.Line += line - 1
	} else if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// A parser builds a legend from comments, one at a time.
type parser struct {
	legend *Legend // nil until the comment that gives the format
	sum    hash.Hash32
	ended  bool
}

func (p *parser) add(comment string) error {
	fields := strings.Fields(strings.ToLower(comment))
	if p.ended || len(fields) < 3 || fields[0] != "nqsat" || p.legend == nil && fields[1] != "format" {
		return nil
	}
	if p.legend == nil {
		p.legend = new(Legend)
	}
	if fields[1] != "end" {
		addToSum(p.sum, strings.Join(fields[1:], " "))
		return p.legend.parseLine(fields[1], fields[2:])
	}
	if p.ended = true; fields[2] != fmt.Sprintf("%08x", p.sum.Sum32()) {
		return errors.New("the nqsat comments were changed or damaged: their checksum does not match")
	}
	return p.legend.validate()
}

func (l *Legend) parseLine(key string, values []string) (err error) {
	switch key {
	case "format":
		if values[0] != version {
			err = errors.New("this format version needs a newer nqsat")
		}
	case "n":
		l.Problem.N, err = parseNumber(values[0])
	case "numbering":
		l.Presolved = values[0] == "presolved"
	case "queens":
		err = parseList(&l.Problem.Queens, values, parseCell)
	case "blocked":
		err = parseList(&l.Problem.Blocked, values, parseCell)
	case "excluded":
		err = parseList(&l.Problem.Excluded, values, parseDiagonal)
	case "cells":
		err = parseList(&l.Open, values, parseCell)
	default:
		err = fmt.Errorf("unknown nqsat comment %s", textio.Quote(key))
	}
	return err
}

func (l *Legend) validate() error {
	if err := l.Problem.Validate(); err != nil {
		return err
	}
	return board.Problem{N: l.Problem.N, Queens: l.Open}.Validate()
}

func parseList[T any](list *[]T, values []string, parse func(string) (T, error)) error {
	for _, value := range values {
		item, err := parse(value)
		if err != nil {
			return err
		}
		*list = append(*list, item)
	}
	return nil
}

func parseNumber(text string) (int, error) {
	number, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%s is not a number in range", textio.Quote(text))
	}
	return int(number), nil
}

func parseCell(text string) (board.Cell, error) {
	rowText, colText, _ := strings.Cut(text, ",")
	row, err := parseNumber(rowText)
	if err != nil {
		return board.Cell{}, err
	}
	col, err := parseNumber(colText)
	return board.Cell{Row: row - 1, Col: col - 1}, err
}

func parseDiagonal(text string) (board.Diagonal, error) {
	if text[0] != 'r' && text[0] != 'f' {
		return board.Diagonal{}, fmt.Errorf("%s is not a diagonal", textio.Quote(text))
	}
	index, err := parseNumber(text[1:])
	return board.Diagonal{Rising: text[0] == 'r', Index: index}, err
}
