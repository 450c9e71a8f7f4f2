package render

import (
	"bytes"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/nqsat/nqsat/board"
)

func svgOf(t *testing.T, p Picture) string {
	t.Helper()
	var out bytes.Buffer
	if err := p.WriteSVG(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func withoutColors(text []byte) string {
	return regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(string(text), "")
}

func TestLabelsAreAlignedAndStayText(t *testing.T) {
	p := Picture{
		Problem: board.Problem{N: 4, Queens: []board.Cell{{Row: 0, Col: 1}}}, Marked: []board.Cell{{Row: 1, Col: 0}},
		Regions: []int{1, 0, 0, 0, 1, 1, 2, 2, 1, 1, 2, 2, 3, 3, 3, 0}, Labels: []string{"Red", "🟦", "Q", "<\a"},
	}
	const want = `      1       2       3       4
  +-------+-----------------------+
1 |   🟦  |  [Q]     Red     Red  |
  |       +-------+---------------+
2 |  >🟦<     🟦  |  "Q"     "Q"  |
  |               |               |
3 |   🟦      🟦  |  "Q"     "Q"  |
  +---------------+-------+-------+
4 | "<\a"   "<\a"   "<\a" |  Red  |
  +-----------------------+-------+
`
	if got := string(p.AppendText(nil, false)); got != want || withoutColors(p.AppendText(nil, true)) != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	var image struct {
		Texts []string `xml:"g>text"`
	}
	svg := svgOf(t, p)
	if err := xml.Unmarshal([]byte(svg), &image); err != nil || !slices.Contains(image.Texts, `<\a`) ||
		strings.ContainsFunc(svg, func(c rune) bool { return c != '\n' && unicode.IsControl(c) }) {
		t.Errorf("%v in %s", err, svg)
	}
}

func TestRegionsHaveTheColourThatTheyName(t *testing.T) {
	for label, want := range map[string][2]string{
		"Red": {"196", "#ff0000"}, "🟥": {"196", "#ff0000"}, "green": {"28", "#008000"}, "🔵": {"21", "#0000ff"},
		"Light Blue": {"152", "#add8e6"}, "#FF8700": {"208", "#ff8700"}, "anything else": {"217", "#ffafaf"},
	} {
		p := Picture{Problem: board.Problem{N: 1}, Regions: []int{0}, Labels: []string{label}}
		if text := string(p.AppendText(nil, true)); !strings.Contains(text, "48;5;"+want[0]+"m") {
			t.Errorf("%s is drawn as %q", label, text)
		}
		if !strings.Contains(svgOf(t, p), `z" fill="`+want[1]) {
			t.Errorf("%s is not %s in SVG", label, want[1])
		}
	}
}

func TestEveryKindOfPictureShowsItsMarks(t *testing.T) {
	corner := []board.Cell{{}}
	for want, p := range map[string]Picture{
		">.<": {},
		">Q<": {Problem: board.Problem{Queens: corner}, Regions: []int{0, 0, 1, 1}},
		">#<": {Problem: board.Problem{Blocked: corner}, Regions: []int{0, 0, 1, 1}},
		">a<": {Regions: []int{0, 0, 1, 1}},
		">W<": {White: corner},
		">B<": {Black: corner},
	} {
		p.Problem.N, p.Marked = 2, corner
		colored := p.AppendText(nil, true)
		if text := string(p.AppendText(nil, false)); !strings.Contains(text, want) || withoutColors(colored) != text ||
			!bytes.Contains(colored, []byte(boldRed+want)) && !bytes.Contains(colored, []byte(alarm+want)) {
			t.Errorf("%s is not in %q", want, colored)
		}
		if !strings.HasSuffix(svgOf(t, p), `<use href="#marked" x="0" y="0"/>`+"\n</svg>\n") {
			t.Errorf("%s is not marked, on top, in SVG", want)
		}
	}
}
