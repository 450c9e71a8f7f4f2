package render

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
)

// everything has each kind of thing on it, and some things off the board.
func everything() Picture {
	return Picture{
		Problem: board.Problem{
			N:        4,
			Queens:   []board.Cell{{Row: 0, Col: 1}, {Row: 0, Col: 4}},
			Blocked:  []board.Cell{{Row: 1, Col: 0}, {Row: -1, Col: 0}},
			Excluded: []board.Diagonal{{Rising: true, Index: 3}, {Index: 4}, {Index: 1}, {Index: 99}},
		},
		Solution: board.Solution{1, 3, 0, -1, 2},
		Marked:   []board.Cell{{Row: 2, Col: 0}, {Row: 3, Col: 3}},
	}
}

func TestText(t *testing.T) {
	const want = `kept
   1  2  3  4
1  . [Q] \  /
2  #  .  /  Q
3 >Q< #  .  .
4  /  .  \ >.<
`
	if got := string(everything().AppendText([]byte("kept\n"), false)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestWideTextLinesUp(t *testing.T) {
	p := Picture{Problem: board.Problem{N: 10, Queens: []board.Cell{{Row: 9, Col: 9}}}}
	got := strings.Split(string(p.AppendText(nil, false)), "\n")
	for line, want := range map[int]string{
		0:  "    1  2  3  4  5  6  7  8  9 10",
		9:  " 9  .  .  .  .  .  .  .  .  .  .",
		10: "10  .  .  .  .  .  .  .  .  . [Q]",
	} {
		if got[line] != want {
			t.Errorf("got %q, want %q", got[line], want)
		}
	}
}

func TestColorAddsOnlyColor(t *testing.T) {
	colored := string(everything().AppendText(nil, true))
	if got, want := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, ""), string(everything().AppendText(nil, false)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	for _, want := range []string{boldBlue + "[Q]", boldGreen + " Q", boldRed + ">Q<", yellow + " #"} {
		if !strings.Contains(colored, want) {
			t.Errorf("no %q in %q", want, colored)
		}
	}
	if strings.Count(colored, plain+"\n") != strings.Count(colored, "\n") {
		t.Errorf("a line does not reset its colour: %q", colored)
	}
}

func TestListMatchesFmt(t *testing.T) {
	for _, n := range []int{1, 9, 10, 11, MaxTextN + 1, 99, 100, 1001} {
		s, fromOne := make(board.Solution, n), make([]int, n)
		for row := range s {
			s[row], fromOne[row] = n-1-row, n-row
		}
		want := strings.Trim(fmt.Sprint(fromOne), "[]") + "\n"
		if got := string(AppendList(nil, s)); got != want || listLength(n) != len(want) {
			t.Errorf("n = %d: got %q, foreseen as %d bytes; want %q", n, got, listLength(n), want)
		}
		if got := (Picture{Problem: board.Problem{N: n}, Solution: s}).AppendText(nil, true); (n > MaxTextN) != (string(got) == want) {
			t.Errorf("n = %d as text: %q", n, got)
		}
	}
}

func TestSVGPutsEachThingOnItsCell(t *testing.T) {
	var out bytes.Buffer
	if err := everything().WriteSVG(&out); err != nil {
		t.Fatal(err)
	}
	var image struct {
		Uses []struct {
			Href string `xml:"href,attr"`
			X    int    `xml:"x,attr"`
			Y    int    `xml:"y,attr"`
		} `xml:"use"`
	}
	if err := xml.Unmarshal(out.Bytes(), &image); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, use := range image.Uses {
		got = append(got, fmt.Sprint(use.Href, " ", board.Cell{Row: use.Y / cellSize, Col: use.X / cellSize}))
		if !strings.Contains(out.String(), fmt.Sprintf("id=%q", use.Href[1:])) {
			t.Errorf("%s is not defined", use.Href)
		}
	}
	want := []string{
		"#given 1,2", "#falling 1,3", "#rising 1,4", "#falling 2,1", "#blocked 2,1", "#rising 2,3", "#falling 2,4", "#found 2,4",
		"#found 3,1", "#marked 3,1", "#rising 3,2", "#falling 3,2", "#rising 4,1", "#falling 4,3", "#marked 4,4",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSVGErrors(t *testing.T) {
	var out bytes.Buffer
	if err := (Picture{Problem: board.Problem{N: MaxSVGN + 1}}).WriteSVG(&out); !errors.Is(err, board.ErrTooLarge) || out.Len() > 0 {
		t.Errorf("too wide: got %v after %d bytes", err, out.Len())
	}
	_, closed := io.Pipe()
	if err := errors.Join(closed.Close(), everything().WriteSVG(closed)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("failed write: got %v", err)
	}
}

func BenchmarkAppend(b *testing.B) {
	small := Picture{Problem: board.Problem{N: 12}, Solution: board.Solution{0, 2, 4, 7, 9, 11, 5, 10, 1, 6, 8, 3}}
	huge := make(board.Solution, 10_000_000)
	for row := range huge {
		huge[row] = 7 * row % len(huge)
	}
	for name, appendTo := range map[string]func([]byte) []byte{
		"text of 12":  func(dst []byte) []byte { return small.AppendText(dst, false) },
		"list of 12":  func(dst []byte) []byte { return AppendList(dst, small.Solution) },
		"list of 10M": func(dst []byte) []byte { return AppendList(dst, huge) },
	} {
		b.Run(name, func(b *testing.B) {
			var buf []byte
			for b.Loop() {
				buf = appendTo(buf[:0])
			}
		})
	}
}
