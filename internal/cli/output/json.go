package output

import (
	"encoding/json"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/decimal"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/peak"
)

// A summaryLine is the last line of --format json, but for its solution. Its
// fields are promised: add to them, and change none.
type summaryLine struct {
	N           *int             `json:"n,omitempty"`
	Puzzle      string           `json:"puzzle,omitempty"`
	Size        *int             `json:"size,omitempty"`
	Status      engine.Status    `json:"status"`
	Engine      *kind.Engine     `json:"engine"`
	Encoding    *encode.Encoding `json:"encoding"`
	Solver      string           `json:"solver,omitempty"`
	CheckedBy   []engine.Checker `json:"checked_by"`
	Seconds     float64          `json:"seconds"`
	Count       string           `json:"count,omitempty"`
	Unique      bool             `json:"unique,omitempty"`
	Reduced     bool             `json:"reduced,omitempty"`
	Unconfirmed bool             `json:"unconfirmed,omitempty"`
	Shard       *shard           `json:"shard,omitempty"`
	Subtotal    string           `json:"subtotal,omitempty"`
	Complete    *bool            `json:"complete,omitempty"`
	Cost        string           `json:"cost,omitempty"`
	Optimal     *bool            `json:"optimal,omitempty"`
	Bound       string           `json:"bound,omitempty"`
	Core        []encode.Lit     `json:"core,omitzero"`
	CoreMinimal *bool            `json:"core_minimal,omitempty"`
	Stats       *stats           `json:"stats,omitempty"`
	*reason
}

// A shard is part Index, from 1, of so many Parts.
type shard struct {
	Index int `json:"index"`
	Parts int `json:"parts"`
}

// A reason is what explain adds. A cell is [row, column], from 1. A diagonal is
// [v, t] as in a CSPLib file, so that it can be found there.
type reason struct {
	Queens    [][2]int `json:"queens"`
	Blocked   [][2]int `json:"blocked"`
	Diagonals [][2]int `json:"diagonals"`
}

// Pairs returns the cells as JSON has them.
func Pairs(cells []board.Cell) [][2]int {
	list := [][2]int{}
	for _, c := range cells {
		list = append(list, [2]int{c.Row + 1, c.Col + 1})
	}
	return list
}

func newReason(p board.Problem) *reason {
	r := &reason{Queens: Pairs(p.Queens), Blocked: Pairs(p.Blocked), Diagonals: [][2]int{}}
	for _, d := range p.Excluded {
		pair := [2]int{d.Index, 0}
		if d.Rising {
			pair[1] = 1
		}
		r.Diagonals = append(r.Diagonals, pair)
	}
	return r
}

// stats is what --stats adds. A figure that an engine does not have is left out.
type stats struct {
	Method        string  `json:"method,omitempty"`
	Variables     int     `json:"variables,omitempty"`
	Clauses       int     `json:"clauses,omitempty"`
	Conflicts     uint64  `json:"conflicts,omitempty"`
	Nodes         uint64  `json:"nodes,omitempty"`
	EncodeSeconds float64 `json:"encode_seconds"`
	SolveSeconds  float64 `json:"solve_seconds"`
	CheckSeconds  float64 `json:"check_seconds"`
	PeakBytes     uint64  `json:"peak_bytes,omitempty"`
}

func newSummaryLine(p *Printer, r engine.Result) summaryLine {
	v := p.view
	line := summaryLine{
		Puzzle: v.Puzzle, Size: v.Size, Status: r.Status, Solver: r.Solver,
		CheckedBy: append([]engine.Checker{}, r.CheckedBy...), Seconds: r.Elapsed.Seconds(), Core: r.Core,
		Unique: p.request.Unique, Reduced: p.Reduced, Unconfirmed: r.Unconfirmed != "", Shard: (*shard)(p.request.Shard),
	}
	if v.File == nil || v.N > 0 {
		line.N = &v.N
	}
	if r.Engine != "" {
		line.Engine = &r.Engine
	}
	if slices.Contains(r.Unchecked, engine.MinimalCore) {
		line.CoreMinimal = new(false)
	}
	if r.Weight != nil {
		line.Count = decimal.String(r.Weight)
	}
	if r.Encoding != "" {
		line.Encoding = &r.Encoding
	}
	if r.Count != nil {
		line.Count = r.Count.String()
	}
	if r.Subtotal != nil {
		line.Subtotal = r.Subtotal.String()
	}
	if p.Goal() == kind.All || p.Goal() == kind.First && r.Count != nil || p.Goal() == kind.Count && line.Reduced {
		line.Complete = new(r.Status != engine.Unknown && !r.Partial && !line.Reduced)
	}
	if r.Cost != nil {
		line.Cost, line.Optimal = r.Cost.String(), &r.Optimal
	}
	if r.Cost != nil && v.Objective.IsSize {
		line.Size = new(int(r.Cost.Int64()))
	} else if r.Cost != nil && r.Answer != nil && r.Answer.Queens != nil { // an export's objective need not be its size
		line.Size = new(len(r.Answer.Queens))
	}
	if r.Bound != nil && !r.Optimal {
		line.Bound = r.Bound.String()
	}
	if r.Reason != nil {
		line.reason = newReason(*r.Reason)
	}
	if p.Stats {
		line.Stats = &stats{
			Method: r.Method, Variables: r.Vars, Clauses: r.Clauses, Conflicts: r.Conflicts, Nodes: r.Nodes,
			EncodeSeconds: r.EncodeTime.Seconds(), SolveSeconds: r.SolveTime.Seconds(), CheckSeconds: r.CheckTime.Seconds(),
			PeakBytes: peak.Bytes(),
		}
	}
	return line
}

func appendJSONListed(dst []byte, p *Printer, a kind.Answer) []byte {
	return append(p.view.appendJSON(append(dst, '{'), a), "}\n"...)
}

func appendJSONResult(dst []byte, p *Printer, r engine.Result) ([]byte, error) {
	object, err := json.Marshal(newSummaryLine(p, r))
	if err != nil {
		return nil, err
	}
	dst = append(dst, object...)
	if r.Answer == nil {
		return append(dst, '\n'), nil
	}
	dst[len(dst)-1] = ',' // the object goes on
	return append(p.view.appendJSON(dst, *r.Answer), "}\n"...), nil
}
