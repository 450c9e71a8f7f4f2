// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// A File is written under a temporary name, and takes its own on Commit. A pipe
// or a device is written directly.
type File struct {
	ctx      context.Context
	file     *os.File
	path     string // as the user wrote it
	target   string // where Commit moves the file; empty if it is written directly
	stopWait func() bool
}

// Create starts a new version of the file at path. The caller must defer
// Discard. The temporary file also goes as soon as ctx ends.
func Create(ctx context.Context, path string) (*File, error) {
	f := &File{ctx: ctx, path: path}
	if err := f.open(); err != nil {
		return nil, f.explain(err)
	}
	f.stopWait = context.AfterFunc(ctx, f.remove)
	return f, nil
}

func (f *File) open() error {
	old, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.path != "":
		return f.openTemporary()
	case err != nil:
		return err
	case !old.Mode().IsRegular() || isOpenStream(f.path):
		f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	// A rename would replace even a file that the user may not write.
	probe, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(probe.Close(), f.openTemporary()); err != nil {
		return err
	}
	_ = f.file.Chmod(old.Mode().Perm()) // not every file system has permissions
	return nil
}

// isOpenStream reports whether path names a file that the shell has opened.
func isOpenStream(path string) bool {
	return strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/") ||
		strings.HasPrefix(path, "/proc/self/fd/")
}

func (f *File) openTemporary() (err error) {
	f.target = followLinks(f.path)
	dir, _ := filepath.Split(f.target)
	name := fmt.Sprintf("%s.nqsat-%x.tmp", dir, rand.Uint64())
	f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return err
}

// followLinks finds the file that a symbolic link names, even if it is yet to
// be made, so that the link stays a link.
func followLinks(path string) string {
	const longestChain = 40
	for range longestChain {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(next) {
			next = dir + next // not Join, whose cleaning is wrong across linked folders
		}
		path = next
	}
	return path
}

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.explain(err)
}

// Commit makes what was written the file's content.
func (f *File) Commit() error {
	if !f.stopWait() {
		return f.ctx.Err()
	}
	if f.target == "" {
		return f.explain(f.file.Close())
	}
	if err := errors.Join(f.file.Sync(), f.file.Close()); err != nil {
		return f.explain(err)
	}
	return f.explain(os.Rename(f.file.Name(), f.target))
}

// Discard drops what was written, unless it was committed.
func (f *File) Discard() {
	f.stopWait()
	f.remove()
}

// remove may run twice, or after Commit: then there is nothing left to do.
func (f *File) remove() {
	_ = f.file.Close()
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

// explain words an error by the user's name for the file, not the temporary one.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if f.ctx.Err() != nil {
		return f.ctx.Err()
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}
