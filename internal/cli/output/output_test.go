package output_test

import (
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
)

// An engine that has not stopped may still list, during Finish and after it.
func TestTheSummaryStaysTheLastLine(t *testing.T) {
	var out strings.Builder
	request := engine.Request{Problem: catalog.OfBoard(board.Problem{N: 4}), Options: kind.Options{Goal: kind.All}}
	printer, err := output.New(&out, request, output.Options{Format: output.JSON})
	if err != nil {
		t.Fatal(err)
	}
	listing, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for i := 0; printer.List(kind.Answer{Solution: board.Solution{1, 3, 0, 2}}) == nil; i++ {
			if i == 100 {
				close(listing)
			}
		}
	}()
	<-listing
	if err := printer.Finish(engine.Result{Status: engine.Unknown}); err != nil {
		t.Fatal(err)
	}
	<-stopped
	rest := strings.TrimLeft(strings.ReplaceAll(out.String(), `{"solution":[2,4,1,3]}`+"\n", " "), " ")
	if !strings.HasPrefix(rest, `{"n":4,"status":"unknown"`) || !strings.HasSuffix(rest, `"complete":false}`+"\n") {
		t.Errorf("after the solutions comes %q", rest)
	}
}
