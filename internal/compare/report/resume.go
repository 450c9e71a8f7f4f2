package report

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/textio"
)

// Resume reads the rows that a [Printer] of any release wrote, and returns them
// as runs of the study, in the order of its plan. Each row must be one of that
// plan. cutLine is the number of a last line that was cut off, or 0.
func Resume(file io.Reader, format Format, s *compare.Study) (runs []*compare.Run, cutLine int, err error) {
	rows, cutLine, err := readRows(file, format)
	if err != nil {
		return nil, 0, err
	}
	blank, names := fields(&compare.Run{Instance: new(compare.Instance)}), fieldNames()
	unmatched := map[string][]row{} // a file that is named twice has two rows alike
	for _, r := range rows {
		if err := r.checkNames(names); err != nil {
			return nil, 0, err
		}
		key := identity(blank, func(f field) string { return r.values[f.name] })
		unmatched[key] = append(unmatched[key], r)
	}
	for _, instance := range s.Instances {
		for run := range s.Plan(instance) {
			key := identity(fields(run), func(f field) string { return f.value })
			if alike := unmatched[key]; len(alike) > 0 {
				if err := alike[0].restore(run, s); err != nil {
					return nil, 0, textio.Errorf(alike[0].line, "%v", err)
				}
				runs, unmatched[key] = append(runs, run), alike[1:]
			}
		}
	}
	if left := slices.Concat(slices.Collect(maps.Values(unmatched))...); len(left) > 0 {
		first := slices.MinFunc(left, func(a, b row) int { return a.line - b.line })
		return nil, 0, textio.Errorf(first.line, "it is from another study: this one has no such run of %s on %s, or not so many",
			textio.Quote(first.values["engine"]), textio.Quote(first.values["instance"]))
	}
	return runs, cutLine, nil
}

// identity joins the values that say which run of the plan is meant.
func identity(all []field, value func(field) string) string {
	var parts []string
	for _, f := range all {
		if f.set == nil {
			parts = append(parts, visible(value(f)))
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
		return errors.New("it is from another study: only one of the two has --count")
	case !s.FitsTimeout(run):
		return fmt.Errorf("it is from another study: its %s after %s does not go with --timeout %v", run.Status, brief(run.Wall.Seconds()), s.Timeout)
	}
	return nil
}
