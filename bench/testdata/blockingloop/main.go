// Blockingloop counts the solutions of N-queens in the plain way that nqsat is
// measured against: one pairwise formula, and one more clause for each model.
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/crillab/gophersat/solver"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
)

func main() {
	n, err := strconv.Atoi(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	search, count := solver.New(solver.ParseSlice(pairwise(n))), 0
	for search.Solve() == solver.Sat {
		count++
		var moveOne []solver.Lit
		for v, isQueen := range search.Model() {
			if isQueen {
				moveOne = append(moveOne, solver.Var(v).Lit().Negation())
			}
		}
		search.AppendClause(solver.NewClause(moveOne))
	}
	fmt.Println(count)
}

func pairwise(n int) (clauses [][]int) {
	formula, err := encode.Queens(board.Problem{N: n})
	if err != nil {
		log.Fatal(err)
	}
	cnf, err := formula.CNF(encode.CNFOptions{Encoding: encode.Pairwise})
	if err != nil {
		log.Fatal(err)
	}
	for lits := range cnf.Clauses() {
		clause := make([]int, len(lits))
		for i, l := range lits {
			clause[i] = int(l)
		}
		clauses = append(clauses, clause)
	}
	return clauses
}
