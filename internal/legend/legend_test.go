package legend_test

import (
	"bufio"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/legend"
	"github.com/nqsat/nqsat/internal/testkit"
)

func comments(l *legend.Legend) string {
	var text strings.Builder
	w := bufio.NewWriter(&text)
	l.Write(w, "c")
	fmt.Fprintf(w, "p cnf %d 1\n1 0\n", l.Vars())
	_ = w.Flush() // a Builder takes every write
	return strings.TrimSpace(text.String())
}

func parse(text string) (*legend.Legend, error) { return legend.Read(strings.NewReader(text)) }

func sample() *legend.Legend {
	return &legend.Legend{
		Problem: board.Problem{
			N: 12, Queens: []board.Cell{{Row: 10, Col: 2}}, Blocked: []board.Cell{{Col: 11}},
			Excluded: []board.Diagonal{{Index: 3}, {Rising: true, Index: 22}},
		},
		Presolved: true, Open: []board.Cell{{Row: 1, Col: 1}},
	}
}

func TestCommentsCarryTheLegend(t *testing.T) {
	if got, err := parse(comments(sample())); err != nil || !reflect.DeepEqual(got, sample()) {
		t.Errorf("got %+v, %v", got, err)
	}
	rapid.Check(t, func(t *rapid.T) {
		text := comments(&legend.Legend{Problem: testkit.Problems(20).Draw(t, "problem")})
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

func FuzzRead(f *testing.F) {
	f.Add(comments(sample()))
	f.Add("* nqsat format 1\n* nqsat n 99999999999\n* nqsat end 0")
	f.Fuzz(func(t *testing.T, text string) {
		if l, err := parse(text); err == nil && l.Problem.Validate() != nil {
			t.Errorf("accepted %+v", l)
		}
	})
}
