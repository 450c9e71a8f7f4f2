package encode_test

import (
	"fmt"
	"log"
	"math"
	"os"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
)

func ExampleFormula_Write() {
	var f encode.Formula
	red, green, blue := f.NewVar(), f.NewVar(), f.NewVar()
	f.ExactlyOne(red, green, blue)
	if err := f.Write(os.Stdout, encode.WriteOptions{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// c at-most-one encoding: pairwise
	// p cnf 3 4
	// 1 2 3 0
	// -1 -2 0
	// -1 -3 0
	// -2 -3 0
}

// The table of docs/methods/encodings.md.
func ExampleFormula_CNF() {
	b, err := encode.Queens(board.Problem{N: 100})
	if err != nil {
		log.Fatal(err)
	}
	for _, encoding := range encode.Encodings() {
		cnf, err := b.CNF(encode.CNFOptions{Encoding: encoding})
		if err != nil {
			log.Fatal(err)
		}
		vars, clauses := cnf.Size()
		fmt.Printf("%-10s %5d variables %7d clauses\n", encoding, vars, clauses)
	}
	// Output:
	// pairwise   10000 variables 1646900 clauses
	// sequential 49402 variables  117812 clauses
	// ladder     49996 variables  158996 clauses
	// commander  29676 variables  137220 clauses
	// product    25224 variables  105876 clauses
	// binary     13678 variables  269024 clauses
	// bimander   13084 variables  248928 clauses
}

func ExamplePresolve() {
	b, err := encode.Presolve(board.Problem{N: 4, Queens: []board.Cell{{Row: 0, Col: 1}}})
	if err != nil {
		log.Fatal(err)
	}
	for v := range encode.Lit(b.Vars()) {
		cell, _ := b.Cell(v + 1)
		fmt.Printf("%d: %v\n", v+1, cell)
	}
	// Output:
	// 1: 2,4
	// 2: 3,1
	// 3: 3,3
	// 4: 4,1
	// 5: 4,3
	// 6: 4,4
}

func ExampleFormula_Linear() {
	var f encode.Formula
	tent, stove, rain := f.NewVar(), f.NewVar(), f.NewVar()
	f.Linear([]encode.Term{{Weight: 5, Lit: tent}, {Weight: 3, Lit: stove}}, math.MinInt64, 6)
	f.If(rain, func() { f.Clause(tent) })
	f.Minimize(encode.Term{Weight: -2, Lit: stove})
	if err := f.Write(os.Stdout, encode.WriteOptions{Format: encode.OPB}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// * #variable= 3 #constraint= 2
	// min: -2 x2 ;
	// -5 x1 -3 x2 >= -6 ;
	// +1 x1 -1 x3 >= 0 ;
}

func ExampleRead() {
	file, err := encode.Read(strings.NewReader("p knf 4 1\nk 2 1 2 3 -4 0\n"), "")
	if err != nil {
		log.Fatal(err)
	}
	for c := range file.Formula.Stated() {
		fmt.Println(file.Format, "asks for at least", c.Min, "of", c.Lits)
	}
	// Output: knf asks for at least 2 of [1 2 3 -4]
}
