package legend

import (
	"bufio"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

const (
	version      = "1"
	itemsPerLine = 12
)

// Write writes the legend as comments that start with the given marker.
func (l *Legend) Write(w *bufio.Writer, marker string) {
	sum := crc32.NewIEEE()
	line := func(fields ...string) {
		text := strings.Join(fields, " ")
		addToSum(sum, text)
		fmt.Fprintf(w, "%s nqsat %s\n", marker, text)
	}
	line("format", version)
	line("n", strconv.Itoa(l.Problem.N))
	writeList(line, "queens", l.Problem.Queens, board.Cell.String)
	writeList(line, "blocked", l.Problem.Blocked, board.Cell.String)
	writeList(line, "excluded", l.Problem.Excluded, diagonalText)
	if l.Presolved {
		line("numbering", "presolved")
		writeList(line, "cells", l.Open, board.Cell.String)
	} else {
		line("numbering", "plain")
	}
	line("end", fmt.Sprintf("%08x", sum.Sum32()))
}

func addToSum(sum io.Writer, text string) {
	_, _ = io.WriteString(sum, text+"\n") // a hash takes every write
}

func writeList[T any](line func(...string), key string, items []T, text func(T) string) {
	for chunk := range slices.Chunk(items, itemsPerLine) {
		fields := []string{key}
		for _, item := range chunk {
			fields = append(fields, text(item))
		}
		line(fields...)
	}
}

func diagonalText(d board.Diagonal) string {
	if d.Rising {
		return "r" + strconv.Itoa(d.Index)
	}
	return "f" + strconv.Itoa(d.Index)
}

// Parse reads a legend from a file's comments, given without their markers.
// Comments of other tools are passed over.
func Parse(comments []string) (*Legend, error) {
	var l *Legend
	sum := crc32.NewIEEE()
	for _, comment := range comments {
		fields := strings.Fields(strings.ToLower(comment))
		if len(fields) < 3 || fields[0] != "nqsat" || l == nil && fields[1] != "format" {
			continue
		}
		if l == nil {
			l = new(Legend)
		}
		if fields[1] == "end" {
			if fields[2] != fmt.Sprintf("%08x", sum.Sum32()) {
				return nil, errors.New("the nqsat comments were changed or damaged: their checksum does not match")
			}
			return l, l.validate()
		}
		addToSum(sum, strings.Join(fields[1:], " "))
		if err := l.parseLine(fields[1], fields[2:]); err != nil {
			return nil, fmt.Errorf("comment %s: %w", textio.Quote(comment), err)
		}
	}
	if l == nil {
		return nil, errors.New("no nqsat comments describe the problem: give -n N instead for a file with the plain numbering")
	}
	return nil, errors.New("the nqsat comments are cut off")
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
		err = errors.New("unknown key")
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
