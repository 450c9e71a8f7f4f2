// Package report puts a study into words: rows for programs, tables for people,
// and a web page. Names and messages from outside stay plain text in them all.
package report

import (
	"io"

	"github.com/nqsat/nqsat/internal/compare"
)

// A Format names a way to print a study.
type Format string

// The formats.
const (
	Text     Format = "text"
	CSV      Format = "csv"
	JSON     Format = "json"
	Markdown Format = "markdown"
	LaTeX    Format = "latex"
)

// Formats lists the formats.
func Formats() []Format { return []Format{Text, CSV, JSON, Markdown, LaTeX} }

// HasRows reports whether the format lists the runs, and not tables that sum them up.
func (f Format) HasRows() bool { return f == CSV || f == JSON }

// A Printer prints a study as it goes on. It buffers nothing, and a row is one write.
type Printer struct {
	To     io.Writer
	Format Format
}

// Start prints what comes before the first run.
func (p Printer) Start() error { return p.print(p.Format.header()) }

// Add prints a finished run, if the format has rows.
func (p Printer) Add(run *compare.Run) error { return p.print(p.Format.row(fields(run))) }

// Finish prints the tables, if the format has them.
func (p Printer) Finish(s *compare.Study) error {
	switch p.Format {
	case Text:
		return p.print(summarize(s).text())
	case Markdown:
		return p.print(summarize(s).markdown())
	case LaTeX:
		return p.print(summarize(s).latex())
	}
	return nil
}

func (p Printer) print(text string) error {
	if text == "" {
		return nil
	}
	_, err := io.WriteString(p.To, text)
	return err
}
