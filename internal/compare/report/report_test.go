package report

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/kind"
)

// sample is a study with a run of every status.
func sample() *compare.Study {
	easy := &compare.Instance{Name: "set/easy.param", N: 8}
	hard := &compare.Instance{Name: "set/hard.param", N: 70, Diagonals: new(3)}
	sat, native := compare.Contestant{Engine: "sat", Encoding: "ladder", Solver: "cadical"}, compare.Contestant{Engine: "native"}
	const ms = time.Millisecond
	s := &compare.Study{
		Axis: compare.Files, Instances: []*compare.Instance{easy, hard}, Contestants: []compare.Contestant{sat, native},
		Goal: kind.Count, Metric: compare.MetricNamed("cpu"), Seeds: 2, Threads: 1, Timeout: 5 * time.Second,
		Disagreements: []string{"set/hard.param: sat ladder cadical is wrong with seed 1: it counts 1"},
		Runs: []*compare.Run{
			{Instance: easy, Contestant: sat, Status: compare.Sat, Count: "92", CPU: 1200 * ms, Wall: 1250 * ms, Stats: kind.Stats{
				Vars: 64, Clauses: 744, Conflicts: 17, EncodeTime: ms, SolveTime: 1100 * ms}, PeakBytes: 12_345_678},
			{Instance: easy, Contestant: native, Status: compare.Sat, Count: "92", CPU: 4 * ms, Wall: 5 * ms, Stats: kind.Stats{
				Nodes: 2056, SolveTime: ms / 10}, Method: "search", PeakBytes: 9_000_000},
			{Instance: easy, Contestant: sat, Seed: 1, Status: compare.Sat, Count: "92", CPU: 800 * ms, Wall: 810 * ms},
			{Instance: easy, Contestant: native, Seed: 1, Status: compare.Sat, Count: "92", CPU: 6 * ms, Wall: 7 * ms},
			{Instance: hard, Contestant: sat, Status: compare.Timeout, CPU: 4990 * ms, Wall: 5010 * ms},
			{Instance: hard, Contestant: native, Status: compare.Unsat, Count: "0", CPU: 30 * ms, Wall: 31 * ms},
			{Instance: hard, Contestant: sat, Seed: 1, Status: compare.Wrong, Note: "it counts 1", CPU: 9 * ms, Wall: 9 * ms},
			{Instance: hard, Contestant: native, Seed: 1, Status: compare.Failed, Note: "it crashed", CPU: 9 * ms, Wall: 9 * ms},
			{Instance: hard, Contestant: sat, Seed: 2, Status: compare.Refused, Note: "too large", CPU: 3 * ms, Wall: 3 * ms},
			{Instance: hard, Contestant: native, Seed: 2, Status: compare.Skipped, Note: "timed out at n = 8"},
		},
	}
	for _, run := range s.Runs {
		run.Threads = 1
		run.Digest, _ = run.Instance.Digest(context.Background()) // without a text it cannot fail
	}
	return s
}

var formats = map[string]Format{".csv": CSV, ".jsonl": JSON, ".txt": Text, ".md": Markdown}

func printed(t *testing.T, s *compare.Study, format Format) string {
	var out strings.Builder
	p := Printer{To: &out, Format: format}
	err := p.Start()
	for _, run := range s.Runs {
		err = errors.Join(err, p.Add(run))
	}
	if err := errors.Join(err, p.Finish(s)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// The CSV and the JSON are promised: a column may be added at the end, and no more.
func TestRowsBeginAsInTheFirstRelease(t *testing.T) {
	for _, path := range []string{"testdata/rows.csv", "testdata/rows.jsonl"} {
		want, err := os.ReadFile(path)
		got := printed(t, sample(), formats[filepath.Ext(path)])
		if err != nil || !slices.EqualFunc(strings.Split(got, "\n"), strings.Split(string(want), "\n"), func(got, want string) bool {
			return got == want || strings.HasPrefix(got, strings.TrimSuffix(want, "}")+",")
		}) {
			t.Errorf("%s: %v: got\n%s", path, err, got)
		}
	}
}

func TestTablesMatchTheirFiles(t *testing.T) {
	for _, path := range []string{"testdata/tables.txt", "testdata/tables.md"} {
		want, err := os.ReadFile(path)
		if got := printed(t, sample(), formats[filepath.Ext(path)]); err != nil || got != string(want) {
			t.Errorf("%s: %v: got\n%s", path, err, got)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "=1+1,\"<b>x</b>|[a](b)\x1b[2J\n# *y*"
	s := sample()
	s.Instances[0].Name, s.Instances[1].Name, s.Disagreements[0] = name+"/"+name, name+"/b", name
	for _, run := range s.Runs {
		if run.Note = name; run.Contestant.Solver != "" {
			run.Contestant.Solver = name
		}
	}
	s.Contestants[0].Solver = name

	rows, err := csv.NewReader(strings.NewReader(printed(t, s, CSV))).ReadAll()
	if err != nil || len(rows) != 1+len(s.Runs) {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	for _, cell := range rows[1] {
		if strings.HasPrefix(cell, "=") {
			t.Errorf("the cell %q is a formula", cell)
		}
	}

	var row struct{ Solver string }
	if err := json.NewDecoder(strings.NewReader(printed(t, s, JSON))).Decode(&row); err != nil || row.Solver != name {
		t.Errorf("JSON has %q: %v", row.Solver, err)
	}

	var page bytes.Buffer
	if err := WritePage(&page, s, Setting{Command: []string{name}, SolverVersions: map[string]string{name: name}}); err != nil {
		t.Fatal(err)
	}
	for text, markup := range map[string][]string{
		page.String():           {"<b>", "\x1b"},
		printed(t, s, Markdown): {"<b>", ">|", "[a]", "*y*", "\n# ", "\x1b"},
		printed(t, s, Text):     {"\n# ", "\x1b"},
	} {
		for _, piece := range markup {
			if strings.Contains(text, piece) || !strings.Contains(text, "=1+1") {
				t.Errorf("%q got through, or the name is lost:\n%s", piece, text)
			}
		}
	}
}

func TestThePageStandsAloneAndShowsADisagreementFirst(t *testing.T) {
	var out strings.Builder
	setting := Setting{Command: []string{"nqsat", "compare", "my set"}, Version: "nqsat 9.9", SolverVersions: map[string]string{"cadical": "2.1"}}
	if err := WritePage(&out, sample(), setting); err != nil {
		t.Fatal(err)
	}
	rest := out.String()
	for _, piece := range []string{"is wrong", "nqsat compare &#39;my set&#39;", "<svg", "PAR-2", "Machine", "nqsat 9.9", "2.1", "easy.param"} {
		var found bool
		if _, rest, found = strings.Cut(rest, piece); !found {
			t.Fatalf("%q is missing or out of order", piece)
		}
	}
	for _, piece := range []string{"src=", "href=", "url(", "<script"} {
		if strings.Contains(out.String(), piece) {
			t.Errorf("the page has %s", piece)
		}
	}
}

func TestEachMetricShowsItsOwnFigure(t *testing.T) {
	for metric, want := range map[string]string{"solve": "1.10 s", "cpu": "1.20 s", "work": "17", "clauses": "744"} {
		s := sample()
		s.Metric, s.Runs = compare.MetricNamed(metric), s.Runs[:2]
		detail := detailTable(s)
		got := detail.rows[0][slices.IndexFunc(detail.columns, func(c column) bool { return c.name == "median" })]
		if got != want {
			t.Errorf("the median by %s is %s, want %s", metric, got, want)
		}
	}
}

func TestOddNamesResume(t *testing.T) {
	for _, format := range []Format{CSV, JSON} {
		s := sample()
		s.Instances[0].Name, s.Runs = "=1+1,\"x\"\x1b\n", s.Runs[:4]
		rows := printed(t, s, format)
		file, err := Read(strings.NewReader(rows))
		if err != nil {
			t.Fatal(err)
		}
		if resumed, err := file.Resume(t.Context(), s); err != nil || resumed.Kept != 4 || file.Text() != rows {
			t.Errorf("%s: %+v, %v: got\n%s", format, resumed, err, file.Text())
		}
	}
}

func TestConflictsHaveNoRatioToNodes(t *testing.T) {
	s := sample()
	s.Metric, s.Runs = compare.MetricNamed("work"), s.Runs[:2]
	if got := printed(t, s, Text); strings.Contains(got, "×") || strings.Contains(got, "best first") {
		t.Errorf("conflicts are ranked against nodes:\n%s", got)
	}
	s.Runs = s.Runs[:1]
	if got := printed(t, s, Text); !strings.Contains(got, "1.00×") {
		t.Errorf("conflicts alone have no ratio:\n%s", got)
	}
}

func TestNotesAreWrapped(t *testing.T) {
	s := sample()
	s.Runs[7].Note = strings.Repeat("it crashed ", 30)
	_, notes, _ := strings.Cut(printed(t, s, Text), "native failed")
	for line := range strings.Lines(notes) {
		if utf8.RuneCountInString(line) > textWidth+1 || strings.Count(notes, "crashed") != 30 {
			t.Fatalf("got\n%s", notes)
		}
	}
}
