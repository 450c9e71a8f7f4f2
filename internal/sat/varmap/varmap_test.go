package varmap_test

import (
	"bufio"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/sat/varmap"
	"github.com/nqsat/nqsat/internal/testkit"
)

func comments(l *varmap.Map) string {
	var text strings.Builder
	w := bufio.NewWriter(&text)
	l.Write(func(text string) { w.WriteString("c " + text + "\n") })
	fmt.Fprintf(w, "p cnf %d 1\n1 0\n", l.Vars())
	_ = w.Flush() // a Builder takes every write
	return strings.TrimSpace(text.String())
}

func parse(text string) (*varmap.Map, error) { return varmap.Read(strings.NewReader(text)) }

func sample() *varmap.Map {
	return &varmap.Map{
		Problem: board.Problem{
			N: 12, Queens: []board.Cell{{Row: 10, Col: 2}}, Blocked: []board.Cell{{Col: 11}},
			Excluded: []board.Diagonal{{Index: 3}, {Rising: true, Index: 22}},
		},
		Presolved: true, Open: []board.Cell{{Row: 1, Col: 1}}, FileVars: 1,
	}
}

func TestCommentsCarryTheMap(t *testing.T) {
	if got, err := parse(comments(sample())); err != nil || !reflect.DeepEqual(got, sample()) {
		t.Errorf("got %+v, %v", got, err)
	}
	rapid.Check(t, func(t *rapid.T) {
		text := comments(&varmap.Map{Problem: testkit.Problems(20).Draw(t, "problem")})
		if got, err := parse("c another tool\n" + text); err != nil || comments(got) != text {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func TestDamageIsNeverReadAsAnotherProblem(t *testing.T) {
	text := comments(sample())
	for i := range text {
		for _, damaged := range []string{text[:i], text[:i] + text[i+1:], text[:i] + "1" + text[i+1:]} {
			if got, err := parse(damaged); err == nil && !reflect.DeepEqual(got, sample()) {
				t.Errorf("read %+v from\n%s", got, damaged)
			}
		}
	}
}

func TestOrdinaryFiles(t *testing.T) {
	for name, text := range testkit.Retyped(comments(sample()) + "\n") {
		if got, err := parse(text); err != nil || !reflect.DeepEqual(got, sample()) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestWhatFollowsTheComments(t *testing.T) {
	for _, c := range []struct{ marker, body, want string }{
		{"*", "", ""}, // OPB with no constraint
		{"*", "+1 x1 = 1 ;\n", ""},
		{"c", "p knf 1 1\nk 1 1 0\n", ""},
		{"c", "p inccnf\na 1 0\n", ""},
		{"c", "", `no "p cnf`},
		{"c", "1 0\n", `no "p cnf`},
		{"c", "p cn", `line 9: the header is "p cn"`},
		{"c", "p cnf 0 0\n", "line 9: the header has 0 variables"},
		{"c", "p cnf 1 2\n1 0\n", "line 10: the file ends after 1 of the 2 clauses"},
	} {
		var text strings.Builder
		w := bufio.NewWriter(&text)
		sample().Write(func(text string) { w.WriteString(c.marker + " " + text + "\n") })
		_ = w.Flush() // a Builder takes every write
		_, err := parse(text.String() + c.body)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.body, err, c.want)
		}
	}
}

func TestFileVarsInEachFormat(t *testing.T) {
	for _, c := range []struct{ marker, before, after string }{
		{"c", "", "p cnf 7 1\n1 0\n"},
		{"c", "", "p knf 7 1\nk 1 1 0\n"},
		{"c", "", "p inccnf\n-7 0\nc variable 9\na 1 0\n"},
		{"c", "", "c nqsat wcnf 8 2\nh 1 -7 0\n99 1 0\n"},
		{"*", "* #variable= 7 #constraint= 1\n", "+1 x1 >= 1 ;\n"},
	} {
		text := c.before
		sample().Write(func(line string) { text += c.marker + " " + line + "\n" })
		if got, err := parse(text + c.after); err != nil || got.FileVars != 7 {
			t.Errorf("%q: got %+v, %v", c.after, got, err)
		}
	}
}

func TestEachMapHasTheFirstVersionThatHoldsIt(t *testing.T) {
	regions := []int{0, 0, 1, 1}
	for _, c := range []struct {
		version int
		varmap.Map
	}{
		{1, varmap.Map{}},
		{2, varmap.Map{Puzzle: &varmap.Puzzle{Name: "regions", Regions: regions}, Reduced: true}},
		{3, varmap.Map{Reduced: true}},
		{3, varmap.Map{Puzzle: &varmap.Puzzle{Name: "regions", Regions: regions, Labels: []string{"Light Blue", "50%+♛\n"}}}},
	} {
		c.Problem.N, c.FileVars = 2, 4
		text := comments(&c.Map)
		if got, err := parse(text); err != nil || !reflect.DeepEqual(*got, c.Map) || !strings.HasPrefix(text, fmt.Sprintln("c nqsat format", c.version)) {
			t.Errorf("got %+v, %v from\n%s", got, err, text)
		}
	}
}

func TestEndlessInputIsRefused(t *testing.T) {
	testkit.Slow(t)
	list := "c nqsat queens" + strings.Repeat(" 1,1", 100) + "\n"
	for start, unit := range map[string]string{"c ": "x", "": " ", "c nqsat format 1\n": list} {
		if _, err := varmap.Read(testkit.Endless(start, unit)); !errors.Is(err, board.ErrTooLarge) {
			t.Errorf("%q, then %.20q for ever: got %v", start, unit, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(comments(sample()))
	f.Add("* nqsat format 1\n* nqsat n 99999999999\n* nqsat end 0")
	f.Fuzz(func(t *testing.T, text string) {
		if l, err := parse(text); err != nil {
			testkit.CheckPrintable(t, err)
		} else if l.Problem.Validate() != nil {
			t.Errorf("accepted %+v", l)
		}
	})
}
