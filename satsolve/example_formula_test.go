package satsolve_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

// A meeting needs one day, and not everyone can have their wish.
func Example_softClauses() {
	var f encode.Formula
	monday, tuesday, friday := f.NewVar(), f.NewVar(), f.NewVar()
	f.ExactlyOne(monday, tuesday, friday)

	wishes := []string{"early in the week", "not on Monday", "on Friday"}
	f.Soft(5, monday, tuesday)
	f.Soft(3, -monday)
	f.Soft(2, friday)

	ctx := context.Background()
	best, ok, err := satsolve.Solver{}.Optimize(ctx, &f)
	if err != nil || !ok {
		log.Fatal("no day: ", err)
	}
	fmt.Println("Tuesday:", best.Model.Holds(tuesday), "at cost", best.Cost)
	for _, i := range best.Broken {
		fmt.Println("broken:", wishes[i])
	}

	// What if Tuesday falls through?
	best, ok, err = satsolve.Solver{}.NewSession(&f).Optimize(ctx, -tuesday)
	if err != nil || !ok {
		log.Fatal("no other day: ", err)
	}
	fmt.Println("otherwise the cost is", best.Cost)
	// Output:
	// Tuesday: true at cost 2
	// broken: on Friday
	// otherwise the cost is 5
}

// In how many ways can 100 seats in a row be taken, with no two neighbours?
func ExampleSolver_CountModels() {
	var f encode.Formula
	seats := []encode.Lit{f.NewVar()}
	for i := range 99 {
		seats = append(seats, f.NewVar())
		f.Clause(-seats[i], -seats[i+1])
	}
	ctx := context.Background()
	fmt.Println(satsolve.Solver{}.CountModels(ctx, &f, nil))
	fmt.Println(satsolve.Solver{}.CountModels(ctx, &f, seats[:3])) // the first three alone
	// Output:
	// 927372692193078999176 <nil>
	// 5 <nil>
}

// With probabilities as weights, the sum is the probability that the formula holds.
func ExampleSolver_WeighModels() {
	var f encode.Formula
	rain, sprinkler := f.NewVar(), f.NewVar()
	f.Clause(rain, sprinkler) // the grass is wet
	f.Weigh(rain, big.NewRat(1, 5))
	f.Weigh(-rain, big.NewRat(4, 5))
	f.Weigh(sprinkler, big.NewRat(1, 2))
	f.Weigh(-sprinkler, big.NewRat(1, 2))
	fmt.Println(satsolve.Solver{}.WeighModels(context.Background(), &f, nil))
	// Output: 3/5 true <nil>
}
