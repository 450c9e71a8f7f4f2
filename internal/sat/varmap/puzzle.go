package varmap

import (
	"net/url"
	"slices"
	"strconv"
)

// twoArmies is the puzzle whose formula has a second variable for each cell, n²
// further on, for a black queen.
const twoArmies = "peaceable"

// A Puzzle is what a map says of a puzzle other than n-queens. The map's Problem
// still has the side, the givens and the blocked cells.
type Puzzle struct {
	Name    string
	Size    *int     // nil if the formula does not fix the number of queens
	Regions []int    // of each cell, row by row, from 0
	Labels  []string // of the regions; may be nil
}

func (z *Puzzle) write(n int, line func(...string)) {
	line("puzzle", z.Name)
	if z.Size != nil {
		line("size", strconv.Itoa(*z.Size))
	}
	for row := range slices.Chunk(z.Regions, n) {
		fields := []string{"regions"}
		for _, region := range row {
			fields = append(fields, strconv.Itoa(region+1))
		}
		line(fields...)
	}
	writeList(line, "labels", z.Labels, url.QueryEscape)
}

// parseLine reports whether the key is one of a puzzle's.
func (z *Puzzle) parseLine(key string, values []string) (known bool, err error) {
	switch key {
	case "size":
		z.Size = new(int)
		*z.Size, err = parseNumber(values[0])
	case "regions":
		err = parseList(&z.Regions, values, func(text string) (int, error) {
			region, err := parseNumber(text)
			return region - 1, err
		})
	case "labels":
		err = parseList(&z.Labels, values, url.QueryUnescape)
	default:
		return false, nil
	}
	return true, err
}
