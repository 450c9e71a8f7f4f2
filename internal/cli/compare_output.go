package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nqsat/nqsat/internal/cli/atomicfile"
	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/compare/chart"
	"github.com/nqsat/nqsat/internal/compare/report"
)

func (f *compareFlags) toFile() bool { return f.outputPath != "" && f.outputPath != "-" }

func (f *compareFlags) fileFormat() report.Format {
	return cmp.Or(f.format, report.FormatOf(f.outputPath))
}

func (f *compareFlags) rowsOnStdout() bool { return f.format.HasRows() && !f.toFile() }

// openPrinters returns one for standard output, after one for the file if there
// is any. That grows in place, so that it has the rows however the study ends.
func (f *compareFlags) openPrinters(ctx context.Context, c *console) (printers []report.Printer, closeFile func() error, err error) {
	if !f.toFile() {
		printer := report.Printer{To: c.stdout, Format: cmp.Or(f.format, report.Text)}
		return []report.Printer{printer}, func() error { return nil }, printer.Start()
	}
	mode, tables := os.O_TRUNC, report.Printer{To: c.stdout, Format: report.Text}
	if f.resume {
		if isWhole, err := f.keepRows(ctx, c); isWhole || err != nil {
			return []report.Printer{tables}, func() error { return nil }, err
		}
		mode = os.O_APPEND
	}
	file, err := os.OpenFile(f.outputPath, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return nil, nil, err
	}
	rows := report.Printer{To: file, Format: f.fileFormat()}
	if !f.resume {
		if err := rows.Start(); err != nil {
			return nil, nil, cmp.Or(err, file.Close())
		}
	}
	return []report.Printer{rows, tables}, file.Close, nil
}

// keepRows gives the study the runs that its file has. If some are missing, it
// writes the file anew, with today's columns and no cut line, ready to be added to.
func (f *compareFlags) keepRows(ctx context.Context, c *console) (isWhole bool, err error) {
	var cutLine int
	kept, err := readFile(ctx, c, f.outputPath, func(file io.Reader) (runs []*compare.Run, err error) {
		runs, cutLine, err = report.Resume(file, f.fileFormat(), &f.study)
		return runs, err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if cutLine > 0 {
		c.say(doubtful, fmt.Sprintf("nqsat: %s: line %d has no end, as if cut off, and is dropped", f.outputPath, cutLine))
	}
	for _, run := range kept {
		f.study.Keep(run)
	}
	if len(kept) > 0 {
		c.summarize(plain, fmt.Sprintf("Resumed with %d of %s from %s.", len(kept), plural(f.study.Planned(), "run"), f.outputPath))
	}
	if len(kept) == f.study.Planned() {
		return true, nil
	}
	file, err := atomicfile.Create(ctx, f.outputPath)
	if err != nil {
		return false, err
	}
	defer file.Discard()
	printer := report.Printer{To: file, Format: f.fileFormat()}
	err = printer.Start()
	for _, run := range kept {
		err = cmp.Or(err, printer.Add(run))
	}
	if err != nil {
		return false, err
	}
	return false, file.Commit()
}

func (f *compareFlags) checkOutputs(ctx context.Context, c *console, inputs []string) error {
	var taken []string
	for _, path := range append([]string{f.outputPath, f.pagePath}, f.plotPaths...) {
		if path == "" || path == "-" {
			continue
		}
		whole, _ := filepath.Abs(path) // a path that has none cannot be written either
		if slices.Contains(taken, whole) {
			return fmt.Errorf("%s is named for two outputs: give each a file of its own", path)
		}
		taken = append(taken, whole)
		if err := c.keepInputs(path, inputs...); err != nil {
			return err
		}
		if info, err := os.Stat(path); err == nil && info.Mode()&os.ModeNamedPipe != 0 {
			continue // its reader would take a trial for the whole
		}
		trial, err := atomicfile.Create(ctx, path)
		if err != nil {
			return err
		}
		trial.Discard()
	}
	return nil
}

func (f *compareFlags) writePictures(ctx context.Context, c *console, start time.Time) error {
	var errs []error
	for _, path := range f.plotPaths {
		format, _ := chart.FormatOf(path) // the flag has checked it
		errs = append(errs, c.writeFile(ctx, path, func(w io.Writer) error { return chart.Write(w, &f.study, format) }))
	}
	if f.pagePath != "" {
		setting := report.Setting{
			Command: append([]string{"nqsat"}, c.args...), Version: strings.TrimSpace(versionText()),
			Start: start, SolverVersions: f.study.SolverVersions(ctx),
		}
		errs = append(errs, c.writeFile(ctx, f.pagePath, func(w io.Writer) error { return report.WritePage(w, &f.study, setting) }))
	}
	return errors.Join(errs...)
}
