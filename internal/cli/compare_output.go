package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nqsat/nqsat/internal/cli/atomicfile"
	"github.com/nqsat/nqsat/internal/compare/chart"
	"github.com/nqsat/nqsat/internal/compare/report"
)

func (f *compareFlags) toFile() bool { return f.outputPath != "" && f.outputPath != "-" }

func (f *compareFlags) rowsOnStdout() bool { return f.format.HasRows() && !f.toFile() }

// outputs returns the files that the study writes.
func (f *compareFlags) outputs() []string {
	return slices.DeleteFunc(append([]string{f.outputPath, f.pagePath}, f.plotPaths...), isStdout)
}

// openPrinters returns one for standard output, after one for the file if there is any.
func (f *compareFlags) openPrinters(
	ctx context.Context, c *console,
) (printers []report.Printer, closeFile func() error, err error) {
	nothingToClose := func() error { return nil }
	if !f.toFile() {
		printer := report.Printer{To: c.stdout, Format: cmp.Or(f.format, report.Text)}
		return []report.Printer{printer}, nothingToClose, printer.Start()
	}
	open, tables := f.startFile, report.Printer{To: c.stdout, Format: report.Text}
	if f.resume {
		open = f.resumeFile
	}
	file, err := open(ctx, c)
	if file == nil {
		return []report.Printer{tables}, nothingToClose, err
	}
	return []report.Printer{file.printer(), tables}, func() error { return file.close(ctx) }, nil
}

func plotFormat(path string) (chart.Format, error) {
	format, err := chooseFormat(path, "", chart.SVG, chart.PNG, chart.PDF)
	if format == "" && err == nil {
		err = fmt.Errorf("--plot %q: the name must end in .svg, .png or .pdf", path)
	}
	return format, err
}

func (f *compareFlags) checkOutputs(ctx context.Context, c *console, inputs []string) error {
	for _, path := range f.plotPaths {
		if _, err := plotFormat(path); err != nil {
			return err
		}
	}
	if _, err := chooseFormat(f.pagePath, "", "html"); err != nil {
		return err
	}
	var taken []string
	for _, path := range f.outputs() {
		whole, _ := filepath.Abs(path) // a path that has none cannot be written either
		if slices.ContainsFunc(taken, func(other string) bool { return other == whole || isSameFile(other, whole) }) {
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
		format, _ := plotFormat(path) // it was checked before the first run
		draw := func(w io.Writer) error { return chart.Write(w, &f.study, format) }
		errs = append(errs, c.writeFile(ctx, path, draw))
	}
	if f.pagePath != "" {
		setting := report.Setting{
			Command: append([]string{"nqsat"}, c.args...), Version: strings.TrimSpace(versionText()),
			Start: start, SolverVersions: f.study.SolverVersions(ctx),
		}
		write := func(w io.Writer) error { return report.WritePage(w, &f.study, setting) }
		errs = append(errs, c.writeFile(ctx, f.pagePath, write))
	}
	return errors.Join(errs...)
}
