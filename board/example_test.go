package board_test

import (
	"fmt"

	"github.com/nqsat/nqsat/board"
)

// Cells count from 0, and messages from 1.
func ExampleProblem_Validate() {
	p := board.Problem{N: 8, Queens: []board.Cell{{Row: 7, Col: 7}}}
	fmt.Println(p.Validate())

	p.Blocked = []board.Cell{{Row: 8, Col: 0}}
	fmt.Println(p.Validate())
	// Output:
	// <nil>
	// blocked cell 9,1 is off the 8×8 board: rows and columns run from 1 to 8
}

func ExampleProblem_Diagonals() {
	p := board.Problem{N: 8}
	rising, falling := p.Diagonals(board.Cell{Row: 0, Col: 0})
	p.Excluded = []board.Diagonal{falling} // no queen on the main diagonal
	fmt.Printf("%+v %+v\n", rising, p.Excluded)
	// Output: {Rising:true Index:0} [{Rising:false Index:7}]
}
