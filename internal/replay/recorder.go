package replay

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/step"
)

// A frame is all that the page shows of one step. Cells go by their numbers.
type frame struct {
	Text    string   `json:"text"`
	Line    string   `json:"line,omitempty"`    // as a trace prints it
	Changes [][2]int `json:"changes,omitempty"` // cells with their new marks
	Subject []int    `json:"subject,omitempty"` // the cells that the step is about
	Cause   []int    `json:"cause,omitempty"`   // those that are the reason for it
	Fault   []int    `json:"fault,omitempty"`   // those of a dead end or a conflict
	Gone    []int    `json:"gone,omitempty"`    // those that a queen has just left
	Node    int      `json:"node"`              // where the search is in its tree
	Counts  []int    `json:"counts"`
}

// A node is a choice in the search tree.
type node struct {
	Parent int    `json:"parent"`
	Label  string `json:"label"`
	Forced bool   `json:"forced,omitempty"` // the search had no other
	Born   int    `json:"born"`             // the frame that adds it
	Dead   int    `json:"dead,omitempty"`   // the frame that shows it to be a dead end
}

// A recorder turns steps into frames.
type recorder struct {
	Recording
	position
	shown   []mark
	path    []int // for each depth, the node under which the search goes on
	counts  map[counter]int
	clauses clauseSet // the learnt ones
	last    step.Step
	bytes   int
}

func newRecorder(m method, p board.Problem) *recorder {
	r := &recorder{
		Recording: Recording{method: m, Nodes: []node{{}}}, position: newPosition(p),
		shown: make([]mark, p.N*p.N), path: []int{0}, counts: map[counter]int{}, clauses: clauseSet{},
	}
	r.add(frame{Text: opening(p)})
	return r
}

func (r *recorder) record(s step.Step) {
	if s.Kind != step.Model {
		r.backTo(s.Depth)
		r.path = r.path[:min(len(r.path), s.Depth+1)]
	}
	f := frame{Text: r.sentence(s), Line: s.String()}
	switch s.Kind {
	case step.Place, step.TakeBack, step.Revise:
		r.recordRows(s, &f)
	case step.Fill, step.Swap:
		r.recordLocal(s, &f)
	default:
		r.recordSAT(s, &f)
	}
	if s.IsDeadEnd || s.Kind == step.Conflict {
		r.Nodes[r.path[len(r.path)-1]].Dead = len(r.Frames)
	}
	r.last = s
	r.add(f)
}

func (r *recorder) recordRows(s step.Step, f *frame) {
	f.Subject = r.numbers(s.Cells)
	switch s.Kind {
	case step.Place:
		m := queen
		if s.Choices == 1 {
			m = forced
		}
		r.set(m, s.Depth+1, s.Cell)
		r.set(struck, s.Depth+1, s.Cells...)
		r.path = append(r.path, r.branch(s.Cell, m == forced))
		r.counts[placed]++
		f.Subject = append(f.Subject, r.number(s.Cell))
	case step.TakeBack:
		f.Subject, f.Gone = []int{r.number(s.Cell)}, []int{r.number(s.Cell)}
	default:
		r.set(struck, s.Depth, s.Cells...)
		f.Cause = slices.DeleteFunc(r.numbers(r.row(s.Row)), func(i int) bool {
			return r.shown[i] != open && r.shown[i] != given
		})
	}
	if r.counts[ruledOut] += len(s.Cells); s.IsDeadEnd {
		r.counts[deadEnds]++
		f.Fault = r.numbers(r.row(s.EmptyRow))
	}
}

func (r *recorder) recordLocal(s step.Step, f *frame) {
	r.facts = slices.DeleteFunc(r.facts, func(f fact) bool { return slices.Contains(s.From, f.cell) })
	r.set(queen, 0, s.Cells...)
	r.isFull = true
	if s.Kind == step.Swap {
		r.counts[swaps]++
		f.Subject, f.Gone = r.numbers(s.Cells), r.numbers(s.From)
	}
	r.counts[inConflict], f.Fault = len(s.Conflicts), r.numbers(s.Conflicts)
}

func (r *recorder) recordSAT(s step.Step, f *frame) {
	f.Subject, f.Cause = r.numbers(cellsOf(s.Lits)), r.numbers(cellsOf(s.Clause))
	switch s.Kind {
	case step.Decide:
		r.assign(s.Lits, queen, s.Depth+1)
		r.path = append(r.path, r.branch(s.Lits[0], false))
		r.counts[decisions]++
		r.counts[branches]++
	case step.Flip:
		r.assign(s.Lits, forced, s.Depth)
		r.path[s.Depth] = r.branch(s.Lits[0], true)
		r.counts[branches]++
	case step.Imply:
		r.assign(s.Lits, forced, s.Depth)
		if r.counts[propagations] += len(s.Lits); r.last.Kind == step.Jump { // the learnt clause turns the search
			r.path[s.Depth] = r.branch(s.Lits[0], true)
		}
	case step.Conflict:
		r.counts[conflicts]++
		f.Cause, f.Fault = nil, f.Cause
	case step.Learn:
		r.counts[learnt]++
		r.clauses.add(s.Clause)
		f.Cause, f.Subject = nil, f.Cause
	case step.Jump:
		f.Cause = r.numbers(cellsOf(r.last.Clause))
	}
}

func (r *recorder) assign(lits []step.Lit, ifTrue mark, depth int) {
	for _, l := range lits {
		if l.IsCell && l.Not {
			r.set(struck, depth, l.Cell)
		} else if l.IsCell {
			r.set(ifTrue, depth, l.Cell)
		}
	}
}

// branch adds a node under the end of the path.
func (r *recorder) branch(label fmt.Stringer, isForced bool) int {
	parent := r.path[len(r.path)-1]
	r.Nodes = append(r.Nodes, node{Parent: parent, Label: label.String(), Forced: isForced, Born: len(r.Frames)})
	return len(r.Nodes) - 1
}

// finish adds the last frame. A solution is shown alone, so that it stands out.
func (r *recorder) finish(end End, solution []board.Cell) {
	f := frame{Text: closing(end, len(r.Frames)-1, solution)}
	if r.End = end; end == Solved {
		r.facts = nil
		for _, c := range solution {
			r.set(max(queen, r.shown[r.number(c)]), 0, c)
		}
	}
	marks := r.marks()
	for i, m := range marks {
		if end == Solved && m < queen {
			marks[i] = open
		}
	}
	r.show(f, marks)
}

func (r *recorder) add(f frame) { r.show(f, r.marks()) }

// show completes a frame with the marks, the place in the tree and the counts.
func (r *recorder) show(f frame, marks []mark) {
	for i, m := range marks {
		if m != r.shown[i] {
			f.Changes = append(f.Changes, [2]int{i, int(m)})
		}
	}
	for _, c := range r.Counters {
		f.Counts = append(f.Counts, r.counts[c])
	}
	r.shown, f.Node = marks, r.path[len(r.path)-1]
	text, _ := json.Marshal(f) // it is plain data
	r.Frames, r.bytes = append(r.Frames, f), r.bytes+len(text)
}

func cellsOf(lits []step.Lit) (cells []board.Cell) {
	for _, l := range lits {
		if l.IsCell {
			cells = append(cells, l.Cell)
		}
	}
	return cells
}
