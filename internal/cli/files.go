package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/internal/cli/atomicfile"
	"github.com/nqsat/nqsat/internal/textio"
)

// An input is a file being read. Reading it stops when the context ends.
type input struct {
	io.Reader
	name string
	file *os.File // nil for standard input
}

// open opens a file, or standard input for "-".
func (c *console) open(ctx context.Context, path string) (*input, error) {
	if path == "-" {
		if c.stdinTaken {
			return nil, errors.New("standard input can hold only one of the inputs: give a file for the other")
		}
		c.stdinTaken = true
		return &input{Reader: textio.Stoppable(ctx, c.stdin), name: "standard input"}, nil
	}
	file, err := os.Open(path)
	in := &input{Reader: textio.Stoppable(ctx, file), name: path, file: file}
	return in, in.locate(err)
}

// Name lets a reader go by the ending of the name.
func (in *input) Name() string { return in.name }

func (in *input) close() {
	if in.file != nil {
		_ = in.file.Close() // it was only read
	}
}

// locate puts the file's name before an error, if there is one.
func (in *input) locate(err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && pathError.Path == in.name {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", in.name, err)
}

// readFile reads one value from a file.
func readFile[T any](
	ctx context.Context, c *console, path string, read func(io.Reader) (T, error),
) (value T, err error) {
	in, err := c.open(ctx, path)
	if err != nil {
		return value, err
	}
	defer in.close()
	value, err = read(in)
	return value, in.locate(err)
}

// fileOrStdin returns the one optional file argument of a command.
func fileOrStdin(args []string) (string, error) {
	if len(args) == 0 {
		return "-", nil
	}
	return args[0], atMost(1, args)
}

func isStdout(path string) bool { return path == "" || path == "-" }

// writeFile writes a file whole or not at all, or standard output for "" and "-".
func (c *console) writeFile(ctx context.Context, path string, write func(io.Writer) error) error {
	if isStdout(path) {
		if err := write(stoppable{ctx, c.stdout}); !isClosedPipe(err) {
			return err
		}
		return nil // the reader has had enough
	}
	file, err := createFile(ctx, path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := write(file); err != nil {
		return err
	}
	return file.Commit()
}

// An outputFile is compressed as its ending says.
type outputFile struct {
	*atomicfile.File
	compressor io.WriteCloser // nil for none
}

func createFile(ctx context.Context, path string) (f outputFile, err error) {
	if f.File, err = atomicfile.Create(ctx, path); err != nil {
		return f, err
	}
	if _, ending := textio.TrimCompression(path); ending != "" {
		if f.compressor, err = textio.Compress(f.File, ending); err != nil {
			f.Discard()
		}
	}
	return f, err
}

func (f outputFile) Write(p []byte) (int, error) {
	if f.compressor != nil {
		return f.compressor.Write(p)
	}
	return f.File.Write(p)
}

func (f outputFile) Commit() error {
	if f.compressor != nil {
		if err := f.compressor.Close(); err != nil {
			return err
		}
	}
	return f.File.Commit()
}

// A stoppable writer fails once the context has ended.
type stoppable struct {
	ctx context.Context
	to  io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.to.Write(p)
}

// keepInputs refuses an output file that would replace one of the inputs.
func (c *console) keepInputs(output string, inputs ...string) error {
	target, err := os.Stat(output)
	if err != nil || !target.Mode().IsRegular() || isStdout(output) {
		return nil
	}
	for _, path := range inputs {
		source, err := os.Stat(path)
		if stdin, isFile := c.stdin.(*os.File); path == "-" && isFile {
			source, err = stdin.Stat()
		}
		if err == nil && os.SameFile(source, target) {
			return fmt.Errorf("%s is both read and written: choose another name for the output", output)
		}
	}
	return nil
}

func outputFlag(flags *pflag.FlagSet) *string {
	var path string
	nameFlag(flags, &path, "output", "o",
		"write to `FILE`, whose ending picks the format, and .gz or .xz the compression")
	return &path
}

// writesTo reports whether standard output or standard error is the file at path.
func (c *console) writesTo(path string) bool {
	target, err := os.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
		return false
	}
	return slices.ContainsFunc([]io.Writer{c.stdout, c.stderr}, func(w io.Writer) bool {
		file, isFile := w.(*os.File)
		if !isFile {
			return false
		}
		info, err := file.Stat()
		return err == nil && os.SameFile(info, target)
	})
}
