package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/textio"
)

// A verdictPrinter prints the verdicts of nqsat verify, and sums them up.
type verdictPrinter struct {
	console *console
	out     *bufio.Writer
	json    *json.Encoder // nil for text
	files   int

	path   string // of the current file
	boards int    // in it so far
	counts [outcomes]int
}

func newVerdictPrinter(c *console, format output.Format, files int) *verdictPrinter {
	p := &verdictPrinter{console: c, out: bufio.NewWriter(c.stdout), files: files}
	if format == output.JSON {
		p.json = json.NewEncoder(p.out)
	}
	return p
}

func (p *verdictPrinter) start(path string) { p.path, p.boards = path, 0 }

// before returns notes that come out after the verdicts so far.
func (p *verdictPrinter) before(notes textio.Notes) textio.Notes {
	return func(n textio.Note) {
		_ = p.out.Flush() // a failure shows at the next write
		notes(n)
	}
}

func (p *verdictPrinter) print(v verdict) error {
	p.boards++
	p.counts[v.outcome]++
	faultLine, fault := v.line, v.fault
	if located, ok := errors.AsType[*textio.LineError](fault); ok {
		faultLine, fault = located.Line, located.Err
	}
	if p.json != nil {
		return p.printJSON(v, faultLine, fault)
	}
	if v.outcome == valid {
		return nil
	}
	var place string
	if v.outcome == unreadable || p.files > 1 {
		place = inputName(p.path) + ": "
	}
	if faultLine != 0 {
		place += fmt.Sprintf("line %d: ", faultLine)
	}
	if v.label != "" {
		place += fmt.Sprintf("board %d (%s): ", p.boards, v.label)
	} else if v.outcome != unreadable {
		place += fmt.Sprintf("board %d: ", p.boards)
	}
	if v.outcome != unreadable {
		_, err := fmt.Fprintln(p.out, textio.Printable(place+fault.Error()))
		return err
	}
	err := p.out.Flush()
	p.console.say(plain, "nqsat: "+place+fault.Error())
	return err
}

func (p *verdictPrinter) printJSON(v verdict, faultLine int, fault error) error {
	row := struct {
		File  string  `json:"file"`
		Line  *int    `json:"line"`
		Label *string `json:"label"`
		Valid bool    `json:"valid"`
		Fault *string `json:"fault"`
	}{File: p.path, Line: orNull(cmp.Or(v.line, faultLine)), Label: orNull(v.label), Valid: v.outcome == valid}
	switch {
	case v.line != 0 && faultLine != v.line:
		row.Fault = new(v.fault.Error())
	case fault != nil:
		row.Fault = new(fault.Error())
	}
	return p.json.Encode(row)
}

func orNull[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

// finish prints the summary, and returns the exit code.
func (p *verdictPrinter) finish() error {
	n := p.counts
	boards := n[valid] + n[invalid] + n[repeated] + n[unreadable]
	status, code := "valid", exitOK
	if n[unreadable] > 0 {
		status, code = "unreadable", exitUsage
	} else if n[valid] < boards {
		status, code = "invalid", exitNo
	}
	if p.json != nil {
		fmt.Fprintf(p.out, `{"status":%q,"boards":%d,"invalid":%d,"repeated":%d,"unreadable":%d}`+"\n", status, boards,
			n[invalid], n[repeated], n[unreadable])
	}
	if err := p.out.Flush(); err != nil {
		return err
	}
	counts := fmt.Sprintf("Of %s: %d valid, %d invalid, %d repeated", plural(boards, "board"), n[valid], n[invalid],
		n[repeated])
	switch {
	case code == exitUsage && boards == 1: // its message says it all
	case code == exitUsage:
		p.console.summarize(bad, fmt.Sprintf("%s, %d unreadable.", counts, n[unreadable]))
	case code == exitNo:
		p.console.summarize(bad, counts+".")
	case boards == 1:
		p.console.summarize(good, "The board is valid.")
	case p.files == 1:
		p.console.summarize(good, fmt.Sprintf("All %d boards are valid, and no two are the same.", boards))
	default:
		p.console.summarize(good, fmt.Sprintf("All %d boards are valid, and no two in one file are the same.", boards))
	}
	return code
}
