package notation_test

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/textio"
)

func addSeeds(f *testing.F) {
	for _, s := range allSamples() {
		f.Add(s.text)
	}
	for _, r := range slices.Concat(badProblems(), badSolutions(), badRegions()) {
		f.Add(r.text)
	}
	for _, text := range append(regionSamples(), "W.\n.B", "1,1 / 2,2", `{"white":[[1,1]],"black":[]}`,
		"    1   2\n  +---+---+\n1 | a | Q |\n  |   +---+\n2 | Q   a |\n  +-------+\n") {
		f.Add(text)
	}
	for text := range twoSolutions() {
		f.Add(text)
	}
}

// isWrapped reports whether text may be compressed or UTF-16, so that its bytes are not its characters.
func isWrapped(text string) bool {
	return text != "" && text[0] >= 0xfe || textio.Compression([]byte(text)) != ""
}

// checkError holds that an error names a line of the text and is safe to print.
func checkError(t *testing.T, text string, err error) {
	t.Helper()
	if !utf8.ValidString(err.Error()) || strings.ContainsFunc(err.Error(), unicode.IsControl) {
		t.Errorf("%q is not safe to print", err)
	}
	var fault *textio.LineError
	lastLine := 1 + strings.Count(text, "\n") + strings.Count(text, "\r")
	if !isWrapped(text) && (!errors.As(err, &fault) || fault.Line < 1 || fault.Line > lastLine) {
		t.Errorf("%q names no line of the text", err)
	}
}

func FuzzReadProblem(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := readProblem(text)
		if err != nil {
			checkError(t, text, err)
			return
		}
		if err := p.Validate(); err != nil {
			t.Errorf("got an invalid problem: %v", err)
		}
		if !isWrapped(text) && !strings.ContainsAny(text, "\r\x1b") {
			if again, err := readProblem("% remark\r\n" + strings.ReplaceAll(text, "\n", " \r\n") + "\r\n"); err != nil || !sameProblem(again, p) {
				t.Errorf("got %v, but saved on Windows %v, %v", p, again, err)
			}
		}
	})
}

func FuzzReadBoards(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		for form := range notation.TwoArmies + 1 {
			for p, err := range notation.ReadBoards(strings.NewReader(text), form, len(text)%9, nil) {
				if err = cmp.Or(err, p.Fault); err != nil {
					checkError(t, text, err)
				} else if p.Line < 1 || p.N < 1 && form == notation.OneInEachRow {
					t.Errorf("got %v", p)
				}
			}
		}
	})
}

func FuzzReadRegions(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		got, err := readRegions(text)
		if n := got.Problem.N; err != nil {
			checkError(t, text, err)
		} else if got.Problem.Validate() != nil || len(got.Of) != n*n || len(got.Labels) != n || slices.Max(got.Of) != n-1 {
			t.Errorf("got %+v", got)
		}
	})
}
