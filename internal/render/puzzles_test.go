package render

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
)

func fourRegions() Picture {
	return Picture{
		Problem:  board.Problem{N: 4, Queens: []board.Cell{{Row: 0, Col: 1}}, Blocked: []board.Cell{{Row: 3, Col: 0}}},
		Regions:  []int{1, 0, 0, 0, 1, 1, 2, 2, 1, 1, 2, 2, 3, 3, 3, 0},
		Solution: board.Solution{1, 3, 0, 2},
	}
}

func TestRegionsAsText(t *testing.T) {
	const want = `    1   2   3   4
  +---+-----------+
1 | b |[Q]  a   a |
  |   +---+-------+
2 | b   b | c   Q |
  |       |       |
3 | Q   b | c   c |
  +-------+---+---+
4 | #   d   Q | a |
  +-----------+---+
`
	if got := string(fourRegions().AppendText(nil, false)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	colored := string(fourRegions().AppendText(nil, true))
	if got := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, ""); got != want {
		t.Errorf("without its colours:\n%s", got)
	}
	backgrounds := regexp.MustCompile(`48;5;\d+m [a-d]`).FindAllString(colored, -1)
	if slices.Sort(backgrounds); len(slices.Compact(backgrounds)) != 4 {
		t.Errorf("a region has not one colour: %q", backgrounds)
	}
}

func TestRegionsAsSVG(t *testing.T) {
	var out bytes.Buffer
	var image struct {
		Paths []struct {
			Outline string `xml:"d,attr"`
			Fill    string `xml:"fill,attr"`
		} `xml:"path"`
	}
	if err := fourRegions().WriteSVG(&out); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(out.Bytes(), &image); err != nil || len(image.Paths) != 5 {
		t.Fatalf("%v in %s", err, &out)
	}
	fills := map[string]bool{}
	for cell, region := range fourRegions().Regions {
		path := image.Paths[region]
		if fills[path.Fill] = true; !strings.Contains(path.Outline, fmt.Sprintf("M%d %dh", cell%4*cellSize, cell/4*cellSize)) {
			t.Errorf("cell %d is not in %s", cell, path.Outline)
		}
	}
	if borders := strings.Count(image.Paths[4].Outline, "M"); len(fills) != 4 || borders != 16+11 {
		t.Errorf("%d colours and %d pieces of border", len(fills), borders)
	}
}

func TestArmies(t *testing.T) {
	p := Picture{Problem: board.Problem{N: 3}, White: []board.Cell{{Row: 0, Col: 0}}, Black: []board.Cell{{Row: 1, Col: 2}}}
	if got, want := string(p.AppendText(nil, false)), "   1  2  3\n1  W  .  .\n2  .  .  B\n3  .  .  .\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if p.Problem.N = MaxTextN + 1; string(p.AppendText(nil, false)) != "1,1 / 2,3\n" {
		t.Errorf("a wide board is %q", p.AppendText(nil, false))
	}
}

func TestSheetKeepsItsBoardsApart(t *testing.T) {
	const n, title = 3, "<3> & more"
	for _, count := range []int{1, 2, 5, 92, MaxSheet} {
		var boards []Picture
		for i := range count {
			boards = append(boards, Picture{Problem: board.Problem{N: n}, Queens: []board.Cell{{Col: i % n}}})
		}
		var out bytes.Buffer
		var sheet struct {
			View   string `xml:"viewBox,attr"`
			Title  string `xml:"title"`
			Boards []struct {
				Place string `xml:"transform,attr"`
				Queen struct {
					X int `xml:"x,attr"`
				} `xml:"use"`
			} `xml:"g>g"`
		}
		if err := WriteSheet(&out, title, boards); err != nil {
			t.Fatal(err)
		}
		if err := xml.Unmarshal(out.Bytes(), &sheet); err != nil || sheet.Title != title || len(sheet.Boards) != count {
			t.Fatalf("%d boards: %v, %+v", count, err, sheet)
		}
		var left, top, width, height int
		_, _ = fmt.Sscan(sheet.View, &left, &top, &width, &height) // a failure leaves no room
		var places [][2]int
		for i, b := range sheet.Boards {
			var x, y int
			_, err := fmt.Sscanf(b.Place, "translate(%d %d)", &x, &y)
			overlaps := func(p [2]int) bool { return max(x-p[0], p[0]-x, y-p[1], p[1]-y) <= n*cellSize }
			if err != nil || b.Queen.X != i%n*cellSize || slices.ContainsFunc(places, overlaps) ||
				x < left || y < top || x+n*cellSize > left+width || y+n*cellSize > top+height {
				t.Errorf("board %d of %d is %+v in %s", i+1, count, b, sheet.View)
			}
			places = append(places, [2]int{x, y})
		}
	}
}
