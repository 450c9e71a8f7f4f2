package boards

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/testkit"
)

func readAll(in io.Reader, form puzzle.Form, n int) (placements []Placement, err error) {
	for p, err := range Read(in, form, n, nil) {
		if err = cmp.Or(err, p.Fault); err != nil {
			return nil, err
		}
		placements = append(placements, p)
	}
	return placements, nil
}

func TestEveryWayToWriteABoard(t *testing.T) {
	for _, test := range []struct {
		form  puzzle.Form
		want  string
		texts []string
	}{
		{puzzle.TwoArmies, "3 [1,1] [2,3]", []string{
			"Solution 1\n   1  2  3\n1  W  .  .\n2  .  .  B\n3  .  .  .\n\n",
			"# armies\nW--\n--B\n---\n",
			"♕,.,.\n.,.,♛\n.,.,.\n,,\n",
			"+---+---+---+\n| W | . | . |\n| . | . | B |\n| . | . | . |\n+---+---+---+\n",
			"1,1 / 2,3\n",
			"{\n\"white\": [[1, 1]],\n\"black\": [[2, 3]]}\n{\"status\": \"sat\"}\n",
		}},
		{puzzle.AnyCells, "3 [1,1 1,3] []", []string{"Q . Q\n. . .\n. . .\n", "# two\n1,1 1,3\n", `{"n":3,"status":"sat","queens":[[1,1],[1,3]]}`}},
		{puzzle.OneInEachRow, "3 [1,2 2,1 3,3] []", []string{"2 1 3\n", `{"solution":[2,1,3]}`}},
	} {
		for _, text := range test.texts {
			forms := testkit.Retyped(text)
			if test.form != puzzle.TwoArmies { // package notation has its own rules for these
				delete(forms, "blank lines")
				delete(forms, "upper case")
			}
			forms["as it is"] = text
			for name, form := range forms {
				got, err := readAll(strings.NewReader(form), test.form, 3)
				if err != nil || len(got) != 1 || fmt.Sprint(got[0].N, got[0].Queens, got[0].Black) != test.want {
					t.Errorf("%q, %s: got %v, %v", text, name, got, err)
				}
			}
		}
	}
}

func TestLinesAndSides(t *testing.T) {
	for text, want := range map[string]string{
		"/\n\nW.\n..\n.\n": "1 0 {[] []}; 3 2 {[1,1] []}; 5 1 {[] []}; ",
		"\n{\"white\":[],\n\"black\":[]}\n\n{\"n\":2,\"white\":[],\"black\":[[0,1]]}": "2 0 {[] []}; 5 2 {[] [0,1]}; ",
	} {
		placements, err := readAll(strings.NewReader(text), puzzle.TwoArmies, 0)
		got := ""
		for _, p := range placements {
			got += fmt.Sprint(p.Line, p.N, p.Board(), "; ")
		}
		if err != nil || got != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"W..\n..B\n":                       "line 1: the board is not square: its height is 2",
		"W..\n..B\nSolution 2\n...\n":      "line 1: the board is not square",
		"W..\n.B\n...\n":                   "line 2: the board is not square: this row has length 2",
		"Q..\n..B\n...\n":                  `line 1: "Q" is not a cell: write W and B`,
		"my armies\nW.\n..\n":              `"my" is not a cell`,
		`{"status":"unsat"}`:               "no board",
		"1,1 2,3\n":                        "slash between two armies",
		`{"queens":[[1,1]]}`:               `no list "white"`,
		`{"white":[[1,1,1]],"black":[]}`:   "[row, column]",
		"{\"status\":\"sat\"}\n{\"white\"": "line 2: this is no JSON board",
	} {
		if _, err := readAll(strings.NewReader(text), puzzle.TwoArmies, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	for _, start := range []string{"", `{"status":"`} {
		if _, err := readAll(testkit.Endless(start, "WWWW"), puzzle.TwoArmies, 0); !errors.Is(err, board.ErrTooLarge) {
			t.Errorf("endless text: got %v", err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"W.\n.B", "1,1 / 2,2", `{"queens":[[1,1]]}`, "1 | a Q |\n2 | Q b |"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for form := range puzzle.TwoArmies + 1 {
			if _, err := readAll(strings.NewReader(text), form, 0); err != nil {
				testkit.CheckPrintable(t, err)
			}
		}
	})
}
