package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/kind"
)

const oddName = "<b>&\"größe\x1b"

// study has a contestant that is always right, and one whose runs end as given.
func study(axis compare.Axis, statuses ...compare.Status) *compare.Study {
	s := &compare.Study{
		Axis: axis, Swept: "excluded diagonals", Metric: compare.MetricNamed("cpu"), Timeout: 2 * time.Second,
		Contestants: []compare.Contestant{{Engine: "native"}, {Engine: "sat", Solver: oddName}},
	}
	for i, status := range statuses {
		instance := &compare.Instance{Name: fmt.Sprint(i), N: 8 + i, Diagonals: &i}
		s.Runs = append(s.Runs,
			&compare.Run{Instance: instance, Contestant: s.Contestants[0], Status: compare.Sat, CPU: time.Millisecond,
				Method: "search", Stats: kind.Stats{Nodes: 5000}},
			&compare.Run{Instance: instance, Contestant: s.Contestants[1], Status: status}) // too quick for the clock
	}
	return s
}

func drawn(t *testing.T, s *compare.Study, format Format) []byte {
	var file bytes.Buffer
	if err := Write(&file, s, format); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// texts returns what an SVG says, which must be sound XML.
func texts(t *testing.T, svg []byte) (list []string) {
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return list
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			list = append(list, string(text))
		}
	}
}

func TestEachAxisHasItsFigure(t *testing.T) {
	const sat = `sat <b>&"größe\x1b`
	for axis, want := range map[compare.Axis][]string{
		compare.Sides: {"n, the side of the board", "10", "native: search", sat, "1 ms", "1 s", "timeout, 2 s", "timed out"},
		compare.Files: {"runs solved, of 3", sat + " (2 unsolved)", "timeout, 2 s"},
		compare.Sweep: {"excluded diagonals", "100%", "median CPU time", "1 k", "timed out"},
	} {
		s := study(axis, compare.Sat, compare.Timeout, compare.Skipped)
		got := texts(t, drawn(t, s, SVG))
		for _, text := range want {
			if !slices.Contains(got, text) {
				t.Errorf("axis %d: no %q", axis, text)
			}
		}
		if _, err := png.Decode(bytes.NewReader(drawn(t, s, PNG))); err != nil {
			t.Error(err)
		}
	}
	if pdf := drawn(t, study(compare.Sides, compare.Sat), PDF); !bytes.HasPrefix(pdf, []byte("%PDF-")) {
		t.Errorf("the PDF begins %q", pdf[:8])
	}
}

func TestThinStudiesHaveSoundFigures(t *testing.T) {
	for _, axis := range []compare.Axis{compare.Sides, compare.Files, compare.Sweep} {
		nothingSolved := study(axis, compare.Failed)
		nothingSolved.Runs[0].Status = compare.Refused
		for _, s := range []*compare.Study{study(axis), study(axis, compare.Sat), nothingSolved} {
			for _, s.Metric = range compare.Metrics() {
				if svg := string(drawn(t, s, SVG)); strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
					t.Errorf("axis %d with %d runs has a point that is nowhere by %s", axis, len(s.Runs), s.Metric.Name)
				}
			}
		}
	}
}

func TestAxesSuitTheirSizes(t *testing.T) {
	for _, c := range []struct {
		sizes []int
		want  string
	}{
		{[]int{8, 12, 16}, "8 12 16"},
		{[]int{8, 9, 50}, "10 15 20 25 30 35 40 45 50"},
		{[]int{10, 100, 1000, 10000}, "10 100 1000 10000"},
	} {
		var groups []compare.Group
		for _, n := range c.sizes {
			groups = append(groups, compare.Group{At: n, Name: fmt.Sprint(n)})
		}
		var labels []string
		for _, tick := range groupAxis("", groups).ticks {
			labels = append(labels, strings.Fields(tick.label)...)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%v has the labels %s, want %s", c.sizes, got, c.want)
		}
	}
	if got := logAxis("", 1, 100, decimal).fraction(10); got < 0.499 || got > 0.501 {
		t.Errorf("10 lies at %v between 1 and 100", got)
	}
}

func TestAContestantKeepsItsColour(t *testing.T) {
	strokeOfNative := func(others ...compare.Contestant) string {
		s := study(compare.Sides)
		s.Contestants = slices.Concat(others, s.Contestants[:1])
		before, _, _ := strings.Cut(string(drawn(t, s, SVG)), ">native<")
		return before[strings.LastIndex(before, "stroke:#"):][:len("stroke:#rrggbb")]
	}
	if alone, third := strokeOfNative(), strokeOfNative(compare.Contestant{Engine: "sat"}, compare.Contestant{Engine: "local"}); alone != third {
		t.Errorf("native has %s alone, and %s beside others", alone, third)
	}
}

func TestTheContestantsOfUsualStudiesDifferInColour(t *testing.T) {
	usual := []compare.Contestant{{Engine: "sat"}, {Engine: "backtrack"}, {Engine: "native"}}
	engines, encodings, solvers := []compare.Contestant{}, slices.Clone(usual), slices.Clone(usual)
	for _, name := range kind.Engines() {
		engines = append(engines, compare.Contestant{Engine: name})
	}
	for _, encoding := range append(encode.Encodings(), encode.PB) {
		encodings = append(encodings, compare.Contestant{Engine: "sat", Encoding: encoding})
	}
	for _, solver := range []string{"cdcl", "cadical", "kissat", "bin/minisat", "glucose", "picosat"} {
		solvers = append(solvers, compare.Contestant{Engine: "sat", Solver: solver})
	}
	for _, contestants := range [][]compare.Contestant{engines, encodings, solvers} {
		taken := map[color.Color]compare.Contestant{}
		for _, c := range contestants {
			ink := lookOf(c).line.Color
			if other, ok := taken[ink]; ok {
				t.Errorf("%v has the colour of %v", c, other)
			}
			taken[ink] = c
		}
	}
}

func TestTheSolversOfEveryParadigmDifferInLook(t *testing.T) {
	seen := map[string]string{}
	for _, solver := range strings.Fields("gophersat cdcl dpll cadical minizinc clingo cbc glpsol") {
		line := lookOf(compare.Contestant{Engine: kind.SAT, Solver: solver}).line
		look := fmt.Sprint(line.Color, line.Dashes)
		if other, taken := seen[look]; taken {
			t.Errorf("%s looks like %s", solver, other)
		}
		seen[look] = solver
	}
}

func TestAFormulaAndASearchAreTwoCurves(t *testing.T) {
	s := study(compare.Sides, compare.Sat, compare.Sat, compare.Sat)
	s.Runs[2].Method = "construct"
	f := newFigure(s)
	var got []string
	for i, curve := range f.panels[0].series {
		var sides []float64
		for _, p := range curve.points {
			sides = append(sides, p.x)
		}
		got = append(got, fmt.Sprint(f.legend[i].label, " ", sides))
	}
	if want := []string{"native: search [8 10]", "native: construct [9]"}; !slices.Equal(got[:2], want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if f.curves[0].mark.Shape == f.curves[1].mark.Shape {
		t.Error("the two have one mark")
	}
}

func TestTheLegendHasRoomForAWiderFont(t *testing.T) {
	const label, inDejaVuSans = "native: construct", 8.475 * 11 // its width in points
	s := study(compare.Sides, compare.Sat)
	s.Contestants, s.Runs[0].Method = s.Contestants[:1], "construct"
	var svg struct {
		Width string `xml:"width,attr"`
		Texts []struct {
			X    float64 `xml:"x,attr"`
			Text string  `xml:",chardata"`
		} `xml:"g>text"`
	}
	var width float64
	err := xml.Unmarshal(drawn(t, s, SVG), &svg)
	if _, scanErr := fmt.Sscanf(strings.TrimSuffix(svg.Width, "pt"), "%f", &width); err != nil || scanErr != nil {
		t.Fatal(err, scanErr)
	}
	if last := svg.Texts[len(svg.Texts)-1]; last.Text != label || last.X+inDejaVuSans > width-float64(margin) {
		t.Errorf("%q begins at %v of %v", last.Text, last.X, width)
	}
}
