package report

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/textio"
	"github.com/nqsat/nqsat/satsolve"
)

// Resumed says what became of a file's rows.
type Resumed struct {
	Kept     int
	SetAside []string         // the instance of each row that is for another problem of that name
	Solver   satsolve.Builtin // the one that the study began with, if it goes on in place of a problem's own
}

// Resume gives the study the runs that the file has. Each row must be a run of its
// plan, or else be for a problem that has changed since.
func (f *File) Resume(ctx context.Context, s *compare.Study) (resumed Resumed, err error) {
	names, named := fieldNames(), map[string][]*compare.Instance{}
	for _, instance := range s.Instances {
		named[visible(instance.Name)] = append(named[visible(instance.Name)], instance)
	}
	unmatched := map[string][]row{} // a file that is named twice has two rows alike
	beganWithGophersat := false
	for _, r := range f.rows {
		if err := r.checkNames(names); err != nil {
			return resumed, err
		}
		// Before rows had a digest, gophersat solved every kind of problem.
		if r.values["digest"] == "" && r.values["solver"] == string(satsolve.Gophersat) {
			beganWithGophersat = true
		}
		switch changed, err := r.isForAnother(ctx, named[visible(r.values["instance"])]); {
		case err != nil:
			return resumed, err
		case changed:
			resumed.SetAside = append(resumed.SetAside, r.values["instance"])
		default:
			key := identity(r.fields())
			unmatched[key] = append(unmatched[key], r)
		}
	}
	if beganWithGophersat && s.Prefer(satsolve.Gophersat) {
		resumed.Solver = satsolve.Gophersat
	}
	resumed.Kept, err = keep(unmatched, s)
	return resumed, err
}

// keep matches rows, listed by their identity, with the runs of the plan.
func keep(unmatched map[string][]row, s *compare.Study) (kept int, err error) {
	for _, instance := range s.Instances {
		for run := range s.Plan(instance) {
			key := identity(fields(run))
			if alike := unmatched[key]; len(alike) > 0 {
				if err := alike[0].restore(run, s); err != nil {
					return 0, textio.Errorf(alike[0].line, "%v", err)
				}
				s.Keep(run)
				kept, unmatched[key] = kept+1, alike[1:]
			}
		}
	}
	if left := slices.Concat(slices.Collect(maps.Values(unmatched))...); len(left) > 0 {
		first := slices.MinFunc(left, func(a, b row) int { return a.line - b.line })
		return 0, textio.Errorf(first.line,
			"it is from another study: this one has no such run of %s on %s, or not so many",
			textio.Quote(strings.TrimSpace(first.values["engine"]+" "+first.values["solver"])),
			textio.Quote(first.values["instance"]))
	}
	return kept, nil
}

// isForAnother reports whether the study has problems of the row's name and puzzle, but none with its digest.
func (r row) isForAnother(ctx context.Context, namesakes []*compare.Instance) (bool, error) {
	if r.values["digest"] == "" || len(namesakes) == 0 || namesakes[0].Puzzle() != r.values["puzzle"] {
		return false, nil
	}
	for _, instance := range namesakes {
		if digest, err := instance.Digest(ctx); err != nil || digest == r.values["digest"] {
			return false, err
		}
	}
	return true, nil
}

// identity joins the values that say which run of the plan is meant.
func identity(all []field) string {
	var parts []string
	for _, f := range all {
		if f.set == nil {
			parts = append(parts, visible(f.value))
		}
	}
	return strings.Join(parts, "\n")
}

func (r row) checkNames(names []string) error {
	for _, name := range names[:firstReleaseFields] {
		if _, ok := r.values[name]; !ok {
			return textio.Errorf(r.line, "it has no %s, which each row of a study has", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.values)) {
		if !slices.Contains(names, name) {
			return textio.Errorf(r.line, "the column %s is unknown, and would be lost", textio.Quote(name))
		}
	}
	return nil
}

// restore fills in a run. The rows do not name the goal and the timeout, but they show them.
func (r row) restore(run *compare.Run, s *compare.Study) error {
	for _, f := range fields(run) {
		if f.set == nil {
			continue
		}
		if err := f.set(r.values[f.name]); err != nil {
			return fmt.Errorf("%s is %s: %w", f.name, textio.Quote(r.values[f.name]), err)
		}
	}
	switch {
	case run.Solved() && (run.Count != "") != (s.Goal == kind.Count):
		return errors.New("it is from another study: only one of the two counts the solutions")
	case run.Threads != 0 && run.Threads != s.Cores():
		return fmt.Errorf("it is from another study: its number of threads is %d, and this one's is %d",
			run.Threads, s.Cores())
	case !s.FitsTimeout(run):
		return fmt.Errorf("it is from another study: its %s after %s does not go with a timeout of %v",
			run.Status, brief(run.Wall.Seconds()), s.Timeout)
	}
	return nil
}
