package notation_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/render"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/internal/textio"
)

// describe lists the boards of a text, with its notes and faults.
func describe(text string, form notation.Form, n int) string {
	var all []string
	notes := func(n textio.Note) { all = append(all, fmt.Sprint(n.Line, " ", n.Text)) }
	for p, err := range notation.ReadBoards(strings.NewReader(text), form, n, notes) {
		if err = cmp.Or(err, p.Fault); err != nil {
			all = append(all, err.Error())
		} else {
			all = append(all, strings.TrimSpace(fmt.Sprint(p.Label, " ", p.N, p.Queens, p.Black)))
		}
	}
	return strings.Join(all, "; ")
}

func TestEveryWayToWriteAPuzzlesBoard(t *testing.T) {
	for _, test := range []struct {
		form  notation.Form
		want  string
		texts []string
	}{
		{notation.TwoArmies, "3 [1,1] [2,3]", []string{
			"   1  2  3\n1  W  .  .\n2  .  .  B\n3  .  .  .\n\n",
			"# armies\nW--\n--B\n---\n",
			"W ◦ •\n◦ • B\n• ◦ •\n",
			"♕,.,.\n.,.,♛\n.,.,.\n,,\n",
			"W,,\n,,B\n,,\n",
			"  a b c\n3 W . .\n2 . . B\n1 . . .\n",
			"+---+---+---+\n| W |   |   |\n+---+---+---+\n|   |   | B |\n+---+---+---+\n|   |   |   |\n+---+---+---+\n",
			"1,1 / 2,3\n", "a3 / c2\n", "(1,1) / (2,3)\n", "white(1,1) black(2,3)\n", `["W..", "..B", "..."]`,
			"{\n\"white\": [[1, 1]],\n\"black\": [[2, 3]]}\n{\"status\": \"sat\"}\n",
		}},
		{notation.AnyCells, "3 [1,1 1,3] []", []string{
			"Q . Q\n. . .\n. . .\n", "# two\n1,1 1,3\n", "0,0 0,2\n", "1 1\n1 3\n", "row,col\n1,1\n1,3\n",
			"row;col;\n1.0;1.0;\n;;\n1;3;\n", "a3 c3\n", "1 0 1\n0 0 0\n0 0 0\n",
			`{"n":3,"status":"sat","queens":[[1,1],[1,3]]}`,
		}},
	} {
		for _, text := range test.texts {
			forms := testkit.Retyped(text)
			forms["as it is"] = text
			for name, form := range forms {
				if got := describe(form, test.form, 3); got != test.want {
					t.Errorf("%q, %s: got %s", text, name, got)
				}
			}
		}
	}
}

func TestPuzzlesHaveTitlesLabelsAndDamagedBoards(t *testing.T) {
	for _, c := range []struct {
		form       notation.Form
		n          int
		text, want string
	}{
		{notation.AnyCells, 3, "Red: 1,1\nBlue: 2,x\nGreen: 2,2\n",
			`Red 3 [1,1] []; line 2: cannot read "2,x"*; Green 3 [2,2] []`},
		{notation.AnyCells, 3, "1,1\n2,2\n", "3 [1,1] []; 3 [2,2] []"},
		{notation.AnyCells, 3, "row,col\nNaN,1\n2,2\n", `line 2: cannot read "NaN,1" as a row and a column`},
		{notation.AnyCells, 0, "1,1 2,2\n", "0 [1,1 2,2] []"},
		{notation.AnyCells, 4, "[(1, 1), (2, 1)]\n",
			"1 the pairs hold neither 0 nor n, so they are taken to count from 1; 4 [1,1 2,1] []"},
		{notation.AnyCells, 4, "[(0, 1), (2, 1)]\n[(1, 1), (2, 1)]\n", "4 [1,2 3,2] []; 4 [2,2 3,2] []"},
		{notation.AnyCells, 3, "1,1 / 2,2\n", "line 1: a list of cells has a slash between two armies, and only there*"},
		{notation.TwoArmies, 0, "Two armies:\nW.\n..\n", "Two armies 2 [1,1] []"},
		{notation.TwoArmies, 0, "my own armies\nW.\n..\n", `1 passed over "my own armies"; 2 [1,1] []`},
		{notation.TwoArmies, 0, "/\n{\"n\":2,\"white\":[],\"black\":[]}\n", "0 [] []; 2 [] []"},
		{notation.TwoArmies, 0, "W..\n..B\nSolution 2\nW.\n..\n",
			"line 1: the board has 3 columns but ends after row 2*; Solution 2 2 [1,1] []"},
		{notation.TwoArmies, 0, "W..\n.B\n...\n\nQ..\n..B\n...\n",
			`line 2: the row has 2 cells*; line 5: "Q" is not a cell: write W and B*`},
		{notation.TwoArmies, 0, "1,1 2,3\n2 4 1 3\n{\"white\":[[1,1]]}",
			"line 1: a list of cells has a slash*; line 2: a list*; line 3: a list*"},
		{notation.TwoArmies, 0, `{"white":[[1,1,1]],"black":[]}`, "*line 1: each cell of \"white\" must be [row, column]"},
		{notation.TwoArmies, 2, "{\"white\":[[1,1]],\"black\":[[2,2]\n{\"white\":[],\"black\":[]}",
			"line 1: *cut off; 2 [] []"},
	} {
		got := describe(c.text, c.form, c.n)
		rest := got
		for part := range strings.SplitSeq(c.want, "*") {
			var found bool
			if _, rest, found = strings.Cut(rest, part); !found || c.want != got && !strings.Contains(c.want, "*") {
				t.Errorf("%q: got %s; want %s", c.text, got, c.want)
				break
			}
		}
	}
}

func TestOurOwnArmiesAndDominatingSetsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SampledFrom([]int{1, 2, 3, 4, 9, 10, 11, 12, render.MaxTextN + 1}).Draw(t, "n")
		numbers := rapid.SliceOfNDistinct(rapid.IntRange(0, n*n-1), 1, 6, rapid.ID).Draw(t, "cells")
		slices.Sort(numbers)
		var all []board.Cell
		for _, i := range numbers {
			all = append(all, board.Cell{Row: i / n, Col: i % n})
		}
		half := len(all) / 2
		for form, p := range map[notation.Form]render.Picture{
			notation.AnyCells:  {Queens: all},
			notation.TwoArmies: {White: all[:half], Black: all[half : 2*half]},
		} {
			p.Problem.N, p.Marked = n, all[:rapid.IntRange(0, half).Draw(t, "marked")]
			one := fmt.Sprint(n, slices.Concat(p.Queens, p.White), p.Black)
			text := fmt.Sprintf("Solution 1\n%s\nSolution 2\n%s\nSolution 3\n%s%[3]s", p.AppendText(nil, false),
				p.AppendText(nil, true), p.AppendList(nil))
			if got, want := describe(text, form, n), fmt.Sprintf("Solution 1 %s; Solution 2 %[1]s; Solution 3 %[1]s; %[1]s",
				one); got != want {
				t.Fatalf("got %s from\n%s", got, text)
			}
		}
	})
}
