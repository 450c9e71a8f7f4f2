package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Each page must show the lines of its searches' traces, end in their solutions, and look
// on the way back exactly as it did on the way there.
func TestSteppingThereAndBack(t *testing.T) {
	problem := []string{"-n", "6", "--block", "1,5"}
	for _, searches := range [][]string{
		{"engine backtrack", "engine forward", "engine mrv", "engine mac"},
		{"engine local", "solver dpll", "solver cdcl", "solver gophersat"},
	} {
		args := slices.Clone(problem)
		for _, search := range searches {
			flag, name, _ := strings.Cut(search, " ")
			args = append(args, "--"+flag+"s", name)
		}
		page := open(t, args...)
		there, back := page.walk("next"), page.walk("back")
		end := there[len(there)-1]
		for i, search := range searches {
			solution, trace := nqsat(t, slices.Concat(problem, strings.Fields("--trace -q --format list --"+search))...)
			if got := end.Queens[i]; got != strings.TrimSpace(solution) || got == "" {
				t.Errorf("%s ends with %q, want %q", search, got, solution)
			}
			var lines []string
			for _, view := range there {
				lines = append(lines, strings.Fields(view.Lines[i])...)
			}
			if !slices.Equal(lines, strings.Fields(trace)) {
				t.Errorf("%s shows %q, but its trace is\n%s", search, lines, trace)
			}
		}
		slices.Reverse(back)
		if !slices.EqualFunc(there, back, func(x, y view) bool { return x.HTML == y.HTML }) {
			t.Errorf("%v: the way back differs from the way there", searches)
		}
	}
}

func TestTheControls(t *testing.T) {
	page := open(t, "-n", "4", "--engines", "backtrack") // 12 steps, with dead ends at 2 and 5
	for i, c := range []struct {
		act   func(string)
		input string
		want  int
	}{
		{page.click, "back", 0}, {page.click, "next", 1}, {page.click, "conflict", 2}, {page.press, "c", 5},
		{page.press, "c", 5}, {page.click, "back", 4}, {page.press, kb.PageDown, 5}, {page.press, kb.PageUp, 4},
		{page.click, "end", 13}, {page.click, "next", 13}, {page.press, kb.Home, 0}, {page.press, kb.End, 13},
		{page.click, "start", 0},
	} {
		if c.act(c.input); page.clock() != c.want {
			t.Fatalf("input %d, %q, leads to step %d, want %d", i, c.input, page.clock(), c.want)
		}
	}

	page.click("slider")
	middle := page.clock()
	if page.press(kb.ArrowRight); middle < 6 || middle > 7 || page.clock() != middle+1 {
		t.Errorf("the slider's middle is step %d, and an arrow then leads to %d", middle, page.clock())
	}
	page.waitFor(fmt.Sprintf(`location.hash == "#%d"`, middle+1))
	if page.do(chromedp.Reload()); page.clock() != middle+1 {
		t.Errorf("the address leads to step %d, want %d", page.clock(), middle+1)
	}

	page.press(kb.Home + "--")
	page.click("play")
	if got := page.texts("#play"); got[0] != "Pause" || evaluate[string](page, `speed.value`) != "0.5" {
		t.Errorf("while it plays slowly, the button says %v", got)
	}
	if page.press(" "); page.texts("#play")[0] != "Play" || page.clock() == 0 {
		t.Errorf("Space does not pause, at step %d", page.clock())
	}
	page.press("++++++ ")
	page.waitFor(`slider.value == 13 && play.textContent == "Play"`)
}

func TestEndsWithoutASolution(t *testing.T) {
	page := open(t, "-n", "6", "--queen", "1,1")
	page.press(kb.End)
	for i, sentence := range page.texts(".sentence") {
		if !strings.HasPrefix(sentence, "No solution") {
			t.Errorf("search %d ends with %q", i, sentence)
		}
	}
	page = open(t, "-n", "20", "--engines", "backtrack,mrv")
	page.press(kb.End)
	if got := page.texts(".status"); !strings.HasPrefix(got[0], "cut short") || !strings.HasPrefix(got[1], "solved") {
		t.Errorf("the searches end as %q", got)
	}
}

func TestAFileNameStaysText(t *testing.T) {
	const name = `<b>"it's" &amp; {{.N}}<script>.txt`
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(".Q..\n....\n....\n....\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	page := open(t, path)
	if got := page.texts("h1, h1 *"); !slices.Equal(got, []string{"4-queens, from " + name}) {
		t.Errorf("the heading is %q", got)
	}
}

func TestItFitsTheScreen(t *testing.T) {
	for _, engines := range []string{"sat", "mac,sat", "forward,mac,sat", "backtrack,forward,mac,sat"} {
		page := open(t, "-n", "6", "--engines", engines)
		if evaluate[bool](page, `document.documentElement.scrollHeight > innerHeight`) {
			t.Errorf("%s: the page is higher than a projector's screen", engines)
		}
		views := page.walk("next")
		page.do(chromedp.EmulateViewport(360, 740))
		if evaluate[bool](page, `document.documentElement.scrollWidth > 360`) {
			t.Errorf("%s: the page is wider than a phone", engines)
		}
		for _, view := range append(views, page.walk("back")...) {
			if len(view.Clipped) > 0 {
				t.Errorf("%s: there is no room for %q", engines, view.Clipped)
			}
		}
	}
}
