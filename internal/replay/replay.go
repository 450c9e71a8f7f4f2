// Package replay records the steps of searches on one board, and writes a page that
// plays them. The page knows no solver and no rule: each of its frames says what to draw.
package replay

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"io"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/step"
)

// The limits of a page. A search is cut short at so many steps, or at so many bytes of them.
const (
	MaxSearches = 4
	maxN        = 32
	maxSteps    = 5000
	maxBytes    = 1 << 20
)

// A Page is a set of recorded searches.
type Page struct {
	Title    string       `json:"-"`
	N        int          `json:"n"`
	Searches []*Recording `json:"searches"`
}

// A Recording is one search. Its first frame is the problem, its last is the end, and
// each frame between them is one step.
type Recording struct {
	method
	Frames []frame `json:"frames"`
	Nodes  []node  `json:"nodes"` // of the search tree, the root first
	End    End     `json:"end"`
}

// An End is how a recording ends.
type End string

// The ends.
const (
	Solved   End = "solved"
	Refuted  End = "no solution"
	GaveUp   End = "gave up"
	CutShort End = "cut short"
)

// Steps returns the number of steps that were recorded.
func (r *Recording) Steps() int { return len(r.Frames) - 2 }

// Record runs each search for a first solution. The source, if any, names the problem's file.
func Record(ctx context.Context, p kind.Problem, source string, searches []kind.Options) (*Page, error) {
	completion, ok := p.(kind.Completion)
	if !ok {
		return nil, kind.Refuse("a replay shows n-queens, not %s: use solve with %v", p.Traits().Name, kind.OptTrace)
	}
	givens := completion.Givens()
	if givens.N > maxN {
		return nil, kind.Refuse("n = %d is %v for a replay, whose limit is %d: use solve with %v",
			givens.N, board.ErrTooLarge, maxN, kind.OptTrace)
	}
	if err := completion.Clash(); err != nil {
		return nil, fmt.Errorf("there is no search to show, since the givens break the rules: %w", err)
	}
	page := &Page{Title: fmt.Sprintf("%d-queens", givens.N), N: givens.N}
	if source != "" {
		page.Title += ", from " + source
	}
	for _, o := range searches {
		r := newRecorder(methods[cmp.Or(string(o.Solver.Builtin), string(o.Engine))], givens)
		if err := r.run(ctx, engine.Request{Problem: p, Options: o}); err != nil {
			return nil, err
		}
		page.Searches = append(page.Searches, &r.Recording)
	}
	return page, nil
}

// run stops the search when the recording is full.
func (r *recorder) run(ctx context.Context, request engine.Request) error {
	search, stop := context.WithCancel(ctx)
	defer stop()
	request.Trace = &kind.Trace{Tracer: func(s step.Step) bool {
		if len(r.Frames) > maxSteps || r.bytes > maxBytes {
			stop()
			return false
		}
		r.record(s)
		return true
	}}
	switch result, err := engine.Solve(search, request); {
	case ctx.Err() != nil:
		return ctx.Err()
	case search.Err() != nil: // an answer may have come before the search saw that, but only by luck
		r.finish(CutShort, nil)
	case engine.FailureOf(err) == engine.Undecided:
		r.finish(GaveUp, nil)
	case err != nil:
		return err
	case result.Answer == nil:
		r.finish(Refuted, nil)
	default:
		r.finish(Solved, result.Answer.Position().Queens)
	}
	return nil
}

//go:embed page
var files embed.FS

// Write writes the page as one HTML file, which loads nothing else.
func (p *Page) Write(w io.Writer) error {
	file := func(name string) string {
		text, _ := files.ReadFile("page/" + name) // it is embedded
		return string(text)
	}
	return template.Must(template.New("").Parse(file("page.html"))).Execute(w, struct {
		*Page
		Style  template.CSS
		Script template.JS
	}{p, template.CSS(file("page.css")), template.JS(file("page.js"))})
}
