package cli

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/internal/textio"
)

const (
	quotedLines    = 5  // the passed-over lines of a file that are shown; the rest get only their numbers
	rangesPerBatch = 20 // of those numbers, in one message
)

// readNoting is readFile for a reader that makes notes. They go to standard error
// even under --quiet, since a line that was passed over may have been meant as data.
func readNoting[T any](
	ctx context.Context, c *console, path string, read func(io.Reader, textio.Notes) (T, error),
) (T, error) {
	printer := notePrinter{console: c, file: inputName(path)}
	defer printer.flush()
	return readFile(ctx, c, path, func(in io.Reader) (T, error) { return read(in, printer.add) })
}

func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// A notePrinter prints the notes on one file.
type notePrinter struct {
	console *console
	file    string
	quoted  int
	ranges  []lineRange // not printed yet
}

type lineRange struct{ first, last int }

func (p *notePrinter) add(n textio.Note) {
	last := len(p.ranges) - 1
	switch {
	case !n.PassedOver || p.quoted < quotedLines:
		if n.PassedOver {
			p.quoted++
		}
		p.console.say(doubtful, fmt.Sprintf("nqsat: %s: line %d: %s", p.file, n.Line, n.Text))
	case last >= 0 && p.ranges[last].last <= n.Line && n.Line <= p.ranges[last].last+1:
		p.ranges[last].last = n.Line
	default:
		if len(p.ranges) == rangesPerBatch {
			p.flush()
		}
		p.ranges = append(p.ranges, lineRange{n.Line, n.Line})
	}
}

func (p *notePrinter) flush() {
	if len(p.ranges) == 0 {
		return
	}
	noun := "lines"
	if len(p.ranges) == 1 && p.ranges[0].first == p.ranges[0].last {
		noun = "line"
	}
	numbers := make([]string, len(p.ranges))
	for i, r := range p.ranges {
		if numbers[i] = strconv.Itoa(r.first); r.last > r.first {
			numbers[i] += "-" + strconv.Itoa(r.last)
		}
	}
	p.console.say(doubtful, fmt.Sprintf("nqsat: %s: also passed over %s %s", p.file, noun, strings.Join(numbers, ", ")))
	p.ranges = p.ranges[:0]
}
