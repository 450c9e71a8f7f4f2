package checkpoint

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/nqsat/nqsat/internal/textio"
)

var errLocked = errors.New("another process is writing to this checkpoint: " +
	"wait for it to end, or give each shard a file of its own")

// runIntoFile is run for a canonical problem and a checkpoint.
func (j job) runIntoFile(ctx context.Context) (r Report, err error) {
	f := &file{job: j}
	info, err := os.Stat(j.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		// A problem that cannot be split leaves no file behind.
		if f.fresh, err = j.newWork(ctx); err != nil {
			return r, err
		}
	case err == nil && !info.Mode().IsRegular():
		return r, fmt.Errorf("%s: a checkpoint must be a regular file, not a folder, pipe or device", j.Path)
	}
	if r, err = f.fill(ctx); err != nil {
		return r, fmt.Errorf("%s: %w", j.Path, err)
	}
	return r, nil
}

// A file is a checkpoint that is to hold one shard of one problem.
type file struct {
	*os.File
	job
	fresh *work // the shard as it would be split anew; nil until needed
}

func (f *file) fill(ctx context.Context) (r Report, err error) {
	if f.File, err = os.OpenFile(f.Path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666); err != nil {
		return r, fmt.Errorf("cannot open the checkpoint: %w", withoutPath(err))
	}
	defer func() { _ = f.Close() }() // by then the journal has synced, or failed
	// Some cluster file systems have no locks. The worst that two processes can
	// do there is to damage the file, which the checksums catch.
	if err := lock(f.File); errors.Is(err, errLocked) {
		return r, err
	} else if err != nil && f.Warn != nil {
		f.Warn(fmt.Sprintf("%s cannot be locked (%v), so take care that no second process uses it", f.Path, err))
	}
	w, err := f.resume(ctx)
	if errors.Is(err, errHeaderCut) {
		w, err = f.begin(ctx)
	}
	if err != nil {
		return r, err
	}
	return w.finish(ctx, f.job, f)
}

// begin writes the header, or the rest of it if the file holds its start. Zero
// bytes may follow that start, as after a power cut.
func (f *file) begin(ctx context.Context) (w *work, err error) {
	if w = f.fresh; w == nil {
		if w, err = f.newWork(ctx); err != nil {
			return nil, err
		}
	}
	text, _ := w.header.text()
	start, err := f.start(len(text) + longestLine)
	if err != nil {
		return nil, err
	}
	written := bytes.TrimRight(start, "\x00")
	rest, isOurs := bytes.CutPrefix(text, written)
	if !isOurs {
		return nil, errHeaderCut
	}
	return w, writeError(f.mend(len(start)-len(written), string(rest)))
}

// resume reads the file. Only if all is well does it mend a torn end.
func (f *file) resume(ctx context.Context) (*work, error) {
	r, err := newReader(f)
	if err != nil {
		return nil, err
	}
	if err := f.admit(r.header); err != nil {
		return nil, err
	}
	plan, err := r.header.plan(ctx)
	if err != nil {
		return nil, err
	}
	l := newLedger(plan.Units())
	if _, err := l.read("an earlier line", r); err != nil {
		return nil, err
	}
	w := f.workOf(plan)
	w.left, w.sum, w.solution = slices.DeleteFunc(w.left, l.has), &l.sum, l.solution
	if r.header.shardUnits != w.header.shardUnits || l.units+len(w.left) != w.header.shardUnits {
		return nil, fmt.Errorf("%w: its units are not those of %s; delete it, and begin again",
			errDamaged, w.header.describe(f.Shard))
	}
	return w, writeError(f.mend(r.repair()))
}

// admit refuses the checkpoint of other work, and one that plain text cannot be added to.
func (f *file) admit(h header) error {
	if diff := difference(h.problem, f.problem); diff != "" {
		return fmt.Errorf("a checkpoint of another problem, with %s: name another file", diff)
	}
	if h.goal != f.goal {
		return fmt.Errorf("a checkpoint of a %v, not of a %v: name another file", h.goal, f.goal)
	}
	if h.shard != f.Shard {
		return fmt.Errorf("a checkpoint of %s, not of %s: name another file", h.describe(h.shard), h.describe(f.Shard))
	}
	start, err := f.start(textio.MagicSize)
	if name := textio.Compression(start); name != "" {
		return fmt.Errorf("the checkpoint is %s, which can be merged but not resumed: decompress it", name)
	}
	switch string(start[:min(len(start), 2)]) {
	case "\xff\xfe", "\xfe\xff":
		return errors.New("the checkpoint is UTF-16, which can be merged but not resumed: save it as UTF-8")
	}
	return err
}

// start returns the file's first bytes, at most so many.
func (f *file) start(size int) ([]byte, error) {
	return io.ReadAll(io.NewSectionReader(f, 0, int64(size)))
}

func (f *file) mend(cut int, ending string) error {
	if cut > 0 {
		info, err := f.Stat()
		if err != nil {
			return err
		}
		// By name, since Windows does not truncate through a handle that appends.
		if err := os.Truncate(f.Name(), info.Size()-int64(cut)); err != nil {
			return err
		}
	}
	_, err := f.WriteString(ending)
	return err
}

func writeError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write the checkpoint: %w; what it holds is safe, and the same command goes on from there",
		withoutPath(err))
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
