package catalog

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/rules"
	"github.com/nqsat/nqsat/internal/sat/varmap"
)

func named(t *testing.T, name string) rules.Puzzle {
	t.Helper()
	z, err := rulesOf(name)
	if err != nil {
		t.Fatal(err)
	}
	return z
}

// cells reads pairs of digits, such as "11 23".
func cells(text string) (list []board.Cell) {
	for word := range strings.FieldsSeq(text) {
		list = append(list, board.Cell{Row: int(word[0] - '1'), Col: int(word[1] - '1')})
	}
	return list
}

func TestVerifiersNameTheFault(t *testing.T) {
	open := puzzle.Description{N: 4, Size: puzzle.AnySize}
	regions, err := named(t, "regions").Read(strings.NewReader("AABB/AABB/CCDD/CCDC"), nil)
	if err != nil {
		t.Fatal(err)
	}
	given, blocked, joined := regions, regions, regions
	given.Queens, blocked.Blocked, joined.Regions = cells("13"), cells("24"), append([]int{0, 1}, regions.Regions[2:]...)
	for _, test := range []struct {
		name                string
		problem             puzzle.Description
		queens, black, want string
	}{
		{"domination", open, "11 33", "", "<nil>"},
		{"domination", open.OfSize(2), "11 33", "", "<nil>"},
		{"domination", open.OfSize(3), "11 33", "", "the number of queens is 2, not 3"},
		{"domination", open.OfSize(3), "11 33 11", "", "two queens stand on 1,1"},
		{"domination", open, "11 44", "", "no queen attacks 2,3"},
		{"domination", open, "11 35", "", "the queen at 3,5 is off the board"},
		{"peaceable", open, "", "", "<nil>"},
		{"peaceable", open.OfSize(2), "11 14", "42 43", "<nil>"},
		{"peaceable", open.OfSize(1), "11 14", "42 43", "the size of each army is 2, not 1"},
		{"peaceable", open, "11 14", "42", "the armies are unequal: 2 white and 1 black"},
		{"peaceable", open, "11", "11", "two queens stand on 1,1"},
		{"peaceable", open, "11", "14", "the white queen at 1,1 and the black one at 1,4 share a row"},
		{"peaceable", open, "11", "41", "the white queen at 1,1 and the black one at 4,1 share a column"},
		{"peaceable", open, "14", "32", "the white queen at 1,4 and the black one at 3,2 share a rising diagonal"},
		{"peaceable", open, "11", "44", "the white queen at 1,1 and the black one at 4,4 share a falling diagonal"},
		{"regions", regions, "12 24 31 43", "", "<nil>"},
		{"regions", regions, "12 24 31", "", "the number of queens is 3, not 4"},
		{"regions", regions, "12 14", "", "the queens at 1,2 and 1,4 share a row"},
		{"regions", regions, "12 42", "", "the queens at 1,2 and 4,2 share a column"},
		{"regions", regions, "12 23", "", "the queens at 1,2 and 2,3 touch"},
		{"regions", joined, "12 24 31 43", "", "the queens at 1,2 and 2,4 share a region"},
		{"regions", given, "12 24 31 43", "", "the given queen at 1,3 is missing"},
		{"regions", blocked, "12 24 31 43", "", "the queen at 2,4 is on a blocked cell"},
	} {
		err := named(t, test.name).Verify(test.problem, puzzle.Position{Queens: cells(test.queens), Black: cells(test.black)})
		if got := fmt.Sprint(err); got != test.want {
			t.Errorf("%s, %s / %s: got %s, want %s", test.name, test.queens, test.black, got, test.want)
		}
	}
}

func TestDecodeMakesABetterModelFitTheSize(t *testing.T) {
	trueVars := []encode.Lit{1, 2, 4, 7, 8, 9}
	for _, test := range []struct {
		name string
		size int
		want string
	}{
		{"domination", 1, "{[1,1 1,2 2,2] []}"},
		{"domination", 4, "{[1,1 1,2 2,1 2,2] []}"},
		{"peaceable", puzzle.AnySize, "{[1,1 1,2] [2,1 2,2]}"},
		{"peaceable", 1, "{[1,1] [2,1]}"},
		{"peaceable", 3, "{[1,1 1,2 2,2] [2,1 2,2]}"},
	} {
		m := &varmap.Map{Problem: board.Problem{N: 2}, Puzzle: &varmap.Puzzle{Name: test.name}, Reduced: true}
		if test.size != puzzle.AnySize {
			m.Puzzle.Size = &test.size
		}
		export, err := Exported(m)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(export.Decode(trueVars).Position()); got != test.want {
			t.Errorf("%s of size %d: got %s, want %s", test.name, test.size, got, test.want)
		}
	}
}
