package varmap

import (
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/board"
)

const (
	newestVersion = 3
	itemsPerLine  = 12
)

// version returns the first version of the format that has all of the map's lines.
func (m *Map) version() int {
	switch {
	case m.Puzzle == nil && !m.Reduced:
		return 1
	case m.Puzzle != nil && m.Puzzle.Labels == nil:
		return 2
	}
	return newestVersion
}

// Write gives the text of each comment that describes the map.
func (m *Map) Write(comment func(text string)) {
	sum := crc32.NewIEEE()
	line := func(fields ...string) {
		text := strings.Join(fields, " ")
		addToSum(sum, text)
		comment("nqsat " + text)
	}
	line("format", strconv.Itoa(m.version()))
	if m.Puzzle != nil {
		m.Puzzle.write(m.Problem.N, line)
	}
	if m.Reduced {
		line("symmetry", "broken")
	}
	line("n", strconv.Itoa(m.Problem.N))
	writeList(line, "queens", m.Problem.Queens, board.Cell.String)
	writeList(line, "blocked", m.Problem.Blocked, board.Cell.String)
	writeList(line, "excluded", m.Problem.Excluded, diagonalText)
	if m.Presolved {
		line("numbering", "presolved")
		writeList(line, "cells", m.Open, board.Cell.String)
	} else {
		line("numbering", "plain")
	}
	line("end", fmt.Sprintf("%08x", sum.Sum32()))
}

func addToSum(sum io.Writer, text string) {
	_, _ = io.WriteString(sum, strings.ToLower(text)+"\n") // a hash takes every write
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
