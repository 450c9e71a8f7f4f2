package compare

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
)

func TestChoicesBecomeContestants(t *testing.T) {
	program := os.Args[0]
	type (
		engines   = []kind.Engine
		encodings = []encode.Encoding
	)
	pbAndAuto, opb := encodings{"pb", "auto"}, "opb="+program
	for _, c := range []struct {
		choices Choices
		count   bool
		want    string
	}{
		{Choices{}, false, "[sat backtrack native]"},
		{Choices{Engines: engines{"native", All}}, true, "[native sat backtrack forward mrv mac permute]"},
		{Choices{Encodings: encodings{"ladder", "pb", "ladder"}}, false, "[sat ladder sat pb]"},
		{Choices{Engines: engines{"hybrid", "local"}, Solvers: []string{program}}, false, "[hybrid X local]"},
		{Choices{Encodings: pbAndAuto, Solvers: []string{"cdcl", program}}, false, "[sat pb cdcl sat cdcl sat X]"},
		{Choices{Encodings: pbAndAuto, Solvers: []string{program}}, false, "no listed solver takes encoding pb"},
		{Choices{Encodings: encodings{"pb"}, Solvers: []string{"gophersat", program}}, false, "X reads clauses"},
		{Choices{Encodings: encodings{"pb"}, Solvers: []string{"wcnf=" + program}}, false, "X reads clauses"},
		{Choices{Encodings: pbAndAuto, Solvers: []string{opb}}, false, "[sat pb opb=X]"},
		{Choices{Encodings: encodings{"ladder"}, Solvers: []string{"cdcl", opb}}, false, "[sat ladder cdcl sat opb=X]"},
		{Choices{Encodings: encodings{"ladder"}, Solvers: []string{opb}}, false, "takes encoding ladder"},
		{Choices{PBEncodings: encodings{"bdd"}, Solvers: []string{"cdcl", opb}}, false, "[sat pb=bdd cdcl sat opb=X]"},
		{Choices{Solvers: []string{"mps=" + program}}, false, "cannot be given the format"},
		{Choices{Engines: engines{"local"}}, true, "cannot list or count"},
		{Choices{Engines: engines{"native"}, Encodings: encodings{All}}, false, "add sat"},
		{Choices{Solvers: []string{"no-such-solver"}}, false, "not on the PATH"},
	} {
		request := engine.Request{Problem: catalog.OfBoard(board.Problem{N: 8})}
		if c.count {
			request.Goal = kind.Count
		}
		contestants, err := c.choices.contestants(request)
		if got := strings.ReplaceAll(fmt.Sprint(contestants, err), program, "X"); !strings.Contains(got, c.want) {
			t.Errorf("%v: got %s, want %s", c.choices, got, c.want)
		}
	}
}
