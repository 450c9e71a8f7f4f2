package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/compare/report"
	"github.com/nqsat/nqsat/internal/generate"
	"github.com/nqsat/nqsat/internal/textio"
)

// listFiles replaces each folder by the files under it, at any depth, other than hidden ones.
func listFiles(args []string) (files []string, err error) {
	for _, arg := range args {
		found, err := filesUnder(arg, nil)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("the folder %s has no files: name problem files, or the folders that hold them", arg)
		}
		files = append(files, found...)
	}
	return files, nil
}

// filesUnder follows links, but not back into one of the folders above.
func filesUnder(path string, above []fs.FileInfo) (files []string, err error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() || path == "-" {
		return []string{path}, nil // reading it tells what is wrong
	}
	if slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) }) {
		return nil, nil
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			below, err := filesUnder(filepath.Join(path, entry.Name()), append(above, info))
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		}
	}
	return files, err
}

// withoutOutputs leaves out the files that the study writes, which a folder or a
// shell's pattern may have brought in. One that holds a problem stays, and is not overwritten.
func (f *compareFlags) withoutOutputs(ctx context.Context, c *console, files []string) ([]string, error) {
	problems := slices.DeleteFunc(slices.Clone(files), func(path string) bool {
		isPath := func(output string) bool { return isSameFile(path, output) }
		if path == "-" || !c.writesTo(path) && !slices.ContainsFunc(f.outputs(), isPath) {
			return false
		}
		isOutput, _ := readFile(ctx, c, path, func(r io.Reader) (bool, error) { // reading it again tells of an error
			text, err := textio.Text(r)
			if err != nil {
				return false, err
			}
			switch start, _ := text.Peek(len(report.PageStart)); {
			case len(start) == 0:
				return true, nil
			case isPath(f.pagePath):
				return string(start) == report.PageStart, nil
			}
			_, _, err = compare.ReadInstance(f.spec, path, text, nil)
			return err != nil, nil
		})
		return isOutput
	})
	if len(problems) == 0 && len(files) > 0 {
		return nil, fmt.Errorf("%s is an output of this study, and no other file is given: name its problems", files[0])
	}
	return problems, nil
}

func isSameFile(path, other string) bool {
	a, errA := os.Stat(path)
	b, errB := os.Stat(other)
	return errA == nil && errB == nil && a.Mode().IsRegular() && os.SameFile(a, b)
}

// loadInstances reads every problem before the first run.
func (f *compareFlags) loadInstances(ctx context.Context, c *console, files []string) error {
	switch {
	case f.kind != "":
		return f.addGenerated(ctx, c)
	case len(files) == 0:
		return f.addEmptyBoards()
	}
	f.study.Axis = compare.Files
	for _, path := range files {
		instance, err := readNoting(ctx, c, path, func(r io.Reader, notes textio.Notes) (*compare.Instance, error) {
			instance, traits, err := compare.ReadInstance(f.spec, path, r, notes)
			c.noteReduced(path, traits)
			return instance, err
		})
		if err != nil {
			return err
		}
		f.study.Instances = append(f.study.Instances, instance)
	}
	if len(f.diagonals) > 0 {
		return f.sweepDiagonals(c)
	}
	return nil
}

// sweepDiagonals replaces each file by its prefixes.
func (f *compareFlags) sweepDiagonals(c *console) error {
	if len(f.diagonals) > 1 {
		f.study.Axis, f.study.Swept = compare.Sweep, "excluded diagonals"
	}
	files, tooShort := f.study.Instances, map[int][]string{}
	f.study.Instances = nil
	for _, file := range files {
		for _, count := range f.diagonals {
			if prefix, ok := file.Prefix(count); ok {
				f.study.Instances = append(f.study.Instances, prefix)
			} else {
				tooShort[count] = append(tooShort[count], file.Name)
			}
		}
	}
	if len(f.study.Instances) == 0 {
		return fmt.Errorf("--diagonals %d is beyond every file: none lists so many excluded diagonals", f.diagonals[0])
	}
	for _, count := range f.diagonals {
		if names := tooShort[count]; names != nil {
			c.say(doubtful, fmt.Sprintf("nqsat: --diagonals %d skips %s with fewer diagonals, first %s",
				count, plural(len(names), "file"), names[0]))
		}
	}
	return nil
}

func (f *compareFlags) addGenerated(ctx context.Context, c *console) (err error) {
	kind, _ := generate.KindNamed(f.kind) // the flag has checked it
	f.study.Axis, f.study.Swept = compare.Sweep, "size of the "+kind.Name+" problem"
	var passed int
	f.study.Instances, passed, err = compare.Generate(ctx, kind, f.sides[0], f.sizes, cmp.Or(f.instances, 10))
	if passed > 0 {
		c.say(doubtful, fmt.Sprintf("nqsat: skipping %s that cannot reach size %d",
			plural(passed, "seed"), slices.Max(f.sizes)))
	}
	return err
}

func (f *compareFlags) addEmptyBoards() error {
	switch {
	case len(f.sides) > 0:
	case !f.spec.IsDefault():
		f.sides = []int{4, 5, 6, 7}
	case f.count:
		f.sides = []int{6, 7, 8, 9, 10}
	default:
		f.sides = []int{8, 12, 16, 20, 24, 28, 32}
	}
	f.study.Axis = compare.Sides
	for _, n := range f.sides {
		instance, err := compare.EmptyBoard(f.spec, n)
		if err != nil {
			return err
		}
		f.study.Instances = append(f.study.Instances, instance)
	}
	return nil
}
