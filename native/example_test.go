package native_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/native"
)

func ExampleSolver_First() {
	p := board.Problem{N: 4, Queens: []board.Cell{{Row: 0, Col: 1}}}
	fmt.Println(native.Solver{}.First(context.Background(), p))

	p.Queens = []board.Cell{{Row: 0, Col: 0}}
	fmt.Println(native.Solver{}.First(context.Background(), p))
	// Output:
	// [1 3 0 2] true <nil>
	// [] false <nil>
}

// Nauck's puzzle of 1850 has queens on b4 and d5.
func ExampleSolver_All() {
	p := board.Problem{N: 8, Queens: []board.Cell{{Row: 4, Col: 1}, {Row: 3, Col: 3}}}
	for solution, err := range (native.Solver{}).All(context.Background(), p) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(solution)
	}
	// Unordered output:
	// [4 0 7 3 1 6 2 5]
	// [4 6 0 3 1 7 5 2]
}

func ExampleSolver_Count() {
	p := board.Problem{N: 12}
	fmt.Println(native.Solver{}.Count(context.Background(), p))
	fmt.Println(native.Solver{Unique: true}.Count(context.Background(), p))
	// Output:
	// 14200 <nil>
	// 1787 <nil>
}
