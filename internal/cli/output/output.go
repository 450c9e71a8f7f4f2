// Package output prints results in the formats of --format. A format is a file
// and a row here.
package output

import (
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
)

// A Format names a way to print.
type Format string

// The formats.
const (
	Text        Format = "text"
	List        Format = "list"
	JSON        Format = "json"
	SVG         Format = "svg"
	Competition Format = "competition"
)

// A format appends its text to a buffer.
type format struct {
	name     Format
	explains bool                                               // it can show a Reason
	check    func(*Printer) error                               // may be nil
	listed   func(dst []byte, p *Printer, a kind.Answer) []byte // nil if a list becomes a sheet
	result   func(dst []byte, p *Printer, r engine.Result) ([]byte, error)
}

var formats = []format{
	{Text, true, nil, appendTextListed, appendTextResult},
	{List, false, nil, appendListListed, appendListResult},
	{JSON, true, nil, appendJSONListed, appendJSONResult},
	{SVG, true, checkSVG, nil, appendSVGResult},
	{Competition, false, checkCompetition, appendCompetitionListed, appendCompetitionResult},
}

// Formats lists the formats.
func Formats() []Format { return formatsWhere(func(format) bool { return true }) }

// ExplainingFormats lists the formats that can show why there is no solution.
func ExplainingFormats() []Format { return formatsWhere(func(f format) bool { return f.explains }) }

func formatsWhere(keep func(format) bool) (names []Format) {
	for _, f := range formats {
		if keep(f) {
			names = append(names, f.name)
		}
	}
	return names
}

// Options say how to print.
type Options struct {
	Format  Format
	Color   bool
	Stats   bool
	Reduced bool // the answers come from a formula that holds only some of the solutions
}

// A Printer prints the answer to one request.
type Printer struct {
	Options
	request kind.Options
	view    view
	format  format
	out     *flushingWriter
	buffer  []byte
	listed  atomic.Int64
	sheet   sheet
}

// New returns a printer, or says why the format cannot show such an answer.
func New(w io.Writer, request engine.Request, o Options) (*Printer, error) {
	name, v := o.Format, view{request.Problem.Traits(), request.Problem, request.Goal == kind.All}
	o.Reduced = o.Reduced || v.File != nil && v.File.Reduced
	if name == Text && v.File != nil && v.N == 0 && request.Goal != kind.Count {
		name = Competition // its lines, but not its exit codes
	}
	i := slices.IndexFunc(formats, func(f format) bool { return f.name == name })
	if i < 0 {
		return nil, fmt.Errorf("unknown format %q", o.Format)
	}
	p := &Printer{Options: o, request: request.Options, view: v, format: formats[i], out: newFlushingWriter(w)}
	if name == Text && v.Variables != nil && request.Goal != kind.Count {
		p.format = assignments
	}
	if check := p.format.check; check != nil {
		if err := check(p); err != nil {
			return nil, err
		}
	}
	return p, p.view.check(name, request.Goal)
}

// Goal returns the goal of the request.
func (p *Printer) Goal() kind.Goal { return p.request.Goal }

// List prints the next answer of the goal All, or one on the way to an optimum.
func (p *Printer) List(a kind.Answer) error {
	if p.format.listed == nil {
		return p.sheet.add(p.view.problem.Picture(a))
	}
	p.listed.Add(1)
	p.buffer = p.format.listed(p.buffer[:0], p, a)
	return p.out.write(p.buffer)
}

// Finish prints the result, and all that is still buffered. It may overlap with
// a call of List by an engine that has not stopped. Nothing is printed after it.
func (p *Printer) Finish(r engine.Result) error {
	text, err := p.format.result(nil, p, r)
	if err != nil {
		return err
	}
	return p.out.finish(text)
}

// Flush prints what is still buffered.
func (p *Printer) Flush() error { return p.out.flush() }
