// Formula answers one question about a formula file, through the library and on one
// thread. It is a process of its own so that its time and memory can be measured.
//
//	formula solve|check|twice|optimize|count FILE
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"sync"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
	"github.com/nqsat/nqsat/verify"
)

func main() {
	text, err := os.Open(os.Args[2])
	must(err)
	file, err := encode.Read(text, "")
	must(err)
	ctx, f := context.Background(), file.Formula
	switch question := os.Args[1]; question {
	case "solve":
		fmt.Println(solve(ctx, satsolve.Solver{}, f))
	case "check":
		fmt.Println(check(ctx, f))
	case "twice":
		var other sync.WaitGroup
		other.Go(func() { solve(ctx, satsolve.Solver{}, f) })
		fmt.Println(solve(ctx, satsolve.Solver{}, f))
		other.Wait()
	case "optimize":
		best, _, err := satsolve.Solver{}.Optimize(ctx, f)
		must(err)
		fmt.Println(best.Cost)
	case "count":
		n, err := satsolve.Solver{}.CountModels(ctx, f, nil)
		must(err)
		fmt.Println(n)
	default:
		log.Fatal("unknown question ", question)
	}
}

func solve(ctx context.Context, s satsolve.Solver, f *encode.Formula) string {
	_, ok, err := s.Solve(ctx, f)
	if must(err); ok {
		return "SAT"
	}
	return "UNSAT"
}

// check has the proof checked as it is written.
func check(ctx context.Context, f *encode.Formula) string {
	cnf, cnfWriter := io.Pipe()
	proof, proofWriter := io.Pipe()
	checked := make(chan error, 1)
	go func() { cnfWriter.CloseWithError(f.Write(cnfWriter, encode.WriteOptions{})) }()
	go func() {
		checked <- verify.Proof(ctx, cnf, proof)
		_, _ = io.Copy(io.Discard, proof)
	}()
	verdict := solve(ctx, satsolve.Solver{Proof: proofWriter, LRAT: true}, f)
	if verdict == "UNSAT" {
		must(proofWriter.Close())
		must(<-checked)
	}
	return verdict
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
