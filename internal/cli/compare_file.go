package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"

	"github.com/nqsat/nqsat/internal/cli/atomicfile"
	"github.com/nqsat/nqsat/internal/compare/report"
	"github.com/nqsat/nqsat/internal/textio"
)

const resumeNeedsRows = "--resume needs -o and a file of rows, in CSV or JSON"

// A studyFile grows in place, so that it has the rows however the study ends. If it is
// compressed, each write is a whole member of its own, which every decompressor reads on through.
type studyFile struct {
	file        *os.File
	format      report.Format
	compression string
	text        bytes.Buffer // all that a compressed file holds
}

func openStudyFile(path string, mode int, format report.Format) (*studyFile, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return nil, err
	}
	_, compression := textio.TrimCompression(path)
	return &studyFile{file: file, format: format, compression: compression}, nil
}

func (s *studyFile) printer() report.Printer { return report.Printer{To: s, Format: s.format} }

func (s *studyFile) Write(p []byte) (n int, err error) {
	var member bytes.Buffer
	var compressor io.WriteCloser
	switch s.compression {
	case "":
		return s.file.Write(p)
	case ".xz": // a reader sets aside a dictionary for each member, which by default has megabytes
		compressor, err = xz.WriterConfig{DictCap: lzma.MinDictCap}.NewWriter(&member)
	default:
		compressor, err = textio.Compress(&member, s.compression)
	}
	if err != nil {
		return 0, err
	}
	n, err = compressor.Write(p)
	if err = cmp.Or(err, compressor.Close()); err == nil {
		s.text.Write(p)
		_, err = member.WriteTo(s.file)
	}
	return n, err
}

// close compresses a finished study anew, since single rows hardly shrink.
func (s *studyFile) close(ctx context.Context) error {
	err := s.file.Close()
	if err != nil || s.compression == "" || ctx.Err() != nil || !hasContent(s.file.Name()) {
		return err
	}
	return replaceFile(ctx, s.file.Name(), s.compression, s.text.String())
}

// replaceFile is writeFile with a compression that need not be the ending's.
func replaceFile(ctx context.Context, path, compression, text string) (err error) {
	var file outputFile
	if compression == "" {
		file.File, err = atomicfile.Create(ctx, path)
	} else {
		file, err = createFile(ctx, path)
	}
	if err != nil {
		return err
	}
	defer file.Discard()
	if _, err := io.WriteString(file, text); err != nil {
		return err
	}
	return file.Commit()
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// fileFormat is CSV unless the flag or the ending says otherwise.
func (f *compareFlags) fileFormat() (report.Format, error) {
	format, err := chooseFormat(f.outputPath, f.format, report.Formats()...)
	if base, _ := textio.TrimCompression(f.outputPath); strings.EqualFold(filepath.Ext(base), ".txt") {
		return cmp.Or(format, report.Text), err
	}
	return cmp.Or(format, report.CSV), err
}

func (f *compareFlags) startFile(context.Context, *console) (*studyFile, error) {
	format, err := f.fileFormat()
	switch {
	case err != nil:
		return nil, err
	case f.resume && !format.HasRows():
		return nil, errors.New(resumeNeedsRows)
	case !f.force && !f.resume && hasContent(f.outputPath):
		advice := "add --force to replace it"
		if format.HasRows() {
			advice = "add --resume to go on with its study, or --force to replace it"
		}
		return nil, fmt.Errorf("%s is not empty: %s", f.outputPath, advice)
	}
	file, err := openStudyFile(f.outputPath, os.O_TRUNC, format)
	if err != nil {
		return nil, err
	}
	if err := file.printer().Start(); err != nil {
		return nil, cmp.Or(err, file.file.Close())
	}
	return file, nil
}

// resumeFile gives the study the runs that its file has, and returns nil if none is missing. Otherwise
// it writes the file anew, with today's columns and no cut line. The file keeps its format, whatever its name.
func (f *compareFlags) resumeFile(ctx context.Context, c *console) (*studyFile, error) {
	if !hasContent(f.outputPath) {
		return f.startFile(ctx, c)
	}
	saved, err := readFile(ctx, c, f.outputPath, report.Read)
	switch {
	case err != nil:
		return nil, err
	case saved.Format == "":
		return f.startFile(ctx, c)
	case f.format != "" && f.format != saved.Format:
		return nil, fmt.Errorf("%s holds %s, not %s: leave out --format", f.outputPath, saved.Format, f.format)
	}
	resumed, err := saved.Resume(ctx, &f.study)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.outputPath, err)
	}
	f.noteResumed(c, saved.CutLine, resumed)
	if resumed.Kept == f.study.Planned() {
		return nil, nil
	}
	return f.rewriteFile(ctx, saved)
}

func (f *compareFlags) rewriteFile(ctx context.Context, saved *report.File) (*studyFile, error) {
	_, compression := textio.TrimCompression(f.outputPath)
	if _, err := textio.Compress(io.Discard, compression); compression != "" && err != nil {
		if saved.IsCompressed {
			return nil, fmt.Errorf("cannot add to %s: nqsat compresses only to .gz and .xz; decompress it",
				f.outputPath)
		}
		compression = "" // plain rows under such a name stay plain
	}
	text := saved.Text()
	if err := replaceFile(ctx, f.outputPath, compression, text); err != nil {
		return nil, err
	}
	file, err := openStudyFile(f.outputPath, os.O_APPEND, saved.Format)
	if err != nil {
		return nil, err
	}
	file.compression = compression
	file.text.WriteString(text)
	return file, nil
}

func (f *compareFlags) noteResumed(c *console, cutLine int, r report.Resumed) {
	if cutLine > 0 {
		c.say(doubtful, fmt.Sprintf("nqsat: %s: line %d has no end, as if cut off, and is dropped", f.outputPath,
			cutLine))
	}
	if len(r.SetAside) > 0 {
		c.say(doubtful, fmt.Sprintf("nqsat: %s keeps %s for a problem that has changed since, first %s; "+
			"the tables leave such rows out", f.outputPath, plural(len(r.SetAside), "row"), r.SetAside[0]))
	}
	if r.Solver != "" {
		c.summarize(plain, fmt.Sprintf("The study began with the solver %s, and goes on with it.", r.Solver))
	}
	if r.Kept > 0 {
		c.summarize(plain, fmt.Sprintf("Resumed with %d of %s from %s.",
			r.Kept, plural(f.study.Planned(), "run"), f.outputPath))
	}
}
