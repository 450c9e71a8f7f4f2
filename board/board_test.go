package board_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
)

func TestValidateNamesTheFault(t *testing.T) {
	for want, p := range map[string]board.Problem{
		"at least 1":       {N: 0},
		"limit":            {N: 10_000_001},
		"queen 5,1":        {N: 4, Queens: []board.Cell{{Row: 4}}},
		"blocked cell 1,0": {N: 4, Blocked: []board.Cell{{Col: -1}}},
		"diagonal 7":       {N: 4, Excluded: []board.Diagonal{{Index: 7}}},
	} {
		err := p.Validate()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q", p, err, want)
		}
		if errors.Is(err, board.ErrTooLarge) != (want == "limit") {
			t.Errorf("%+v: ErrTooLarge is wrong in %v", p, err)
		}
	}
}

func ExampleProblem() {
	// Two queens that attack each other are a valid problem without a solution.
	p := board.Problem{N: 8, Queens: []board.Cell{{Row: 0, Col: 0}, {Row: 7, Col: 7}}}
	fmt.Println(p.Validate())

	p.N = 7
	fmt.Println(p.Validate())
	// Output:
	// <nil>
	// queen 8,8 is off the 7×7 board: rows and columns run from 1 to 7
}

func ExampleProblem_Diagonals() {
	rising, falling := board.Problem{N: 8}.Diagonals(board.Cell{Row: 1, Col: 2})
	fmt.Printf("%+v %+v\n", rising, falling)
	// Output: {Rising:true Index:3} {Rising:false Index:6}
}
