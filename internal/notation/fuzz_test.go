package notation_test

import (
	"errors"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/nqsat/nqsat/internal/textio"
)

func addSeeds(f *testing.F) {
	for _, s := range allSamples() {
		f.Add(s.text)
	}
	for _, r := range append(badProblems(), badSolutions()...) {
		f.Add(r.text)
	}
	for text := range twoSolutions() {
		f.Add(text)
	}
}

// isWrapped reports whether text may be gzip or UTF-16, so that its bytes are not its characters.
func isWrapped(text string) bool {
	return text != "" && strings.IndexByte("\x1f\xff\xfe", text[0]) >= 0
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

func FuzzReadSolutions(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		placements, err := readSolutions(text, len(text)%9)
		if err != nil {
			checkError(t, text, err)
		}
		line := 1
		for _, p := range placements {
			if p.N < 1 || p.Line < line {
				t.Errorf("got %v after line %d", p, line)
			}
			line = p.Line
		}
	})
}
