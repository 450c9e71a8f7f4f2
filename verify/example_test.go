package verify_test

import (
	"fmt"
	"log"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/verify"
)

func ExampleVerifier_Solution() {
	v, err := verify.New(board.Problem{N: 4, Queens: []board.Cell{{Row: 0, Col: 1}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(v.Solution(board.Solution{1, 3, 0, 2}))
	fmt.Println(v.Solution(board.Solution{1, 3, 2, 0}))
	fmt.Println(v.Solution(board.Solution{2, 0, 3, 1}))
	// Output:
	// <nil>
	// the queens at 2,4 and 3,3 attack each other along a rising diagonal
	// the given queen at 1,2 is missing
}

func ExampleCompare() {
	want := []board.Solution{{1, 3, 0, 2}, {2, 0, 3, 1}}
	got := []board.Solution{{1, 3, 0, 2}, {1, 3, 0, 2}}
	fmt.Printf("%+v\n", verify.Compare(got, want))
	// Output: {Missing:[[2 0 3 1]] Extra:[] Repeated:[[1 3 0 2]]}
}
