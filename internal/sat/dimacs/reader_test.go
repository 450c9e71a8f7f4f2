package dimacs

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/internal/textio"
)

const sample = "c first\nc\nc  third line \np cnf 30 4\n1 -2 0\nc inside\n30\n-1 0 2 2 0\n0\n"

var sampleClauses = [][]int32{{1, -2}, {30, -1}, {2, 2}, {}}

func readAll(in io.Reader) (r *Reader, clauses [][]int32, err error) {
	for r, err = NewReader(in); err == nil; {
		var clause []int32
		if clause, err = r.Next(); err == nil {
			clauses = append(clauses, append([]int32{}, clause...))
		} else if errors.Is(err, io.EOF) {
			return r, clauses, nil
		}
	}
	return r, clauses, err
}

func TestReadsOrdinaryFiles(t *testing.T) {
	forms := testkit.Retyped(sample)
	forms["clean"], forms["SATLIB"] = sample, sample+"%\n0\n\n"
	forms["two headers"] = "p  CNF 30 4\n" + sample
	for name, text := range forms {
		for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			r, clauses, err := readAll(in)
			if err != nil || r.Vars != 30 || !reflect.DeepEqual(clauses, sampleClauses) {
				t.Fatalf("%s: got %v, %v", name, clauses, err)
			}
		}
	}
}

func TestWordsSurviveTheEndOfTheBuffer(t *testing.T) {
	for padding := bufferSize - len(sample) - LongestWord; padding <= bufferSize; padding++ {
		_, clauses, err := readAll(strings.NewReader(strings.Repeat(" ", padding) + sample))
		if err != nil || !reflect.DeepEqual(clauses, sampleClauses) {
			t.Fatalf("after %d spaces: got %v, %v", padding, clauses, err)
		}
	}
}

func badFiles() map[string]string {
	return map[string]string{
		"":                                  "empty, cut off or not DIMACS",
		"My formula\np cnf 1 0\n":           `line 1: found "My"`,
		"c\rc\r\nc\n\r\nx":                  "line 5: found",
		"p knf 1 1\n":                       "in the knf format",
		"p cnf 1\n":                         "must be",
		"p cnf -1 1\n":                      "must be",
		"p cnf 2147483648 1\n":              "too large",
		"p cnf 2147483647 99999999999999\n": "after 0 of the 99999999999999 clauses",
		"p cnf 2 1\n1 3 0\n":                "line 2: literal 3 is beyond the 2 variables",
		"p cnf 2 1\n4294967297 0\n":         "beyond",
		"p cnf 2 1\n1 0\n\n2 0\n":           "line 4: more clauses than the 1",
		"p cnf 2 1\n1 2":                    "no closing 0",
		"p cnf 2 1\n1 -0\n":                 `"-0" is not a literal`,
		"p cnf 2 1\n1 \x1b[2J 0\n":          `"\x1b[2J" is not a literal`,
		"p cnf 2 1\n1 0\n%\n0\n2 0\n":       `line 5: found "2" after the "%"`,
		"p cnf 2 2\n1 0\n%\n0\n":            "after 1 of the 2 clauses",
		"(\xb5/\xfd\x04":                    textio.ErrBinary.Error(),
		"p cnf 2 1\np cnf 2 2\n1 0\n":       `line 2: the header "p cnf 2 2" differs from the first, "p cnf 2 1"`,
		"p cnf 2 1\nx1 2 0\n":               "line 2: XOR lines",
		"p cnf 2 1\n1 cat\n2 0\n":           `"cat" is not a literal`,
		"p cnf 2 1\n" + strings.Repeat("0", LongestWord+1): "not a literal",
		testkit.Gzip(sample)[:40]:                          "gzip",
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	for text, want := range badFiles() {
		if _, _, err := readAll(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestEveryCutIsAnError(t *testing.T) {
	broken := errors.New("broken disk")
	for length := range len(sample) - 1 {
		if _, _, err := readAll(strings.NewReader(sample[:length])); err == nil {
			t.Errorf("read %q as whole", sample[:length])
		}
		in := io.MultiReader(strings.NewReader(sample[:length]), iotest.ErrReader(broken))
		if _, _, err := readAll(in); !errors.Is(err, broken) {
			t.Errorf("a failed read after %q: got %v", sample[:length], err)
		}
	}
}

func TestEndlessInputIsRefused(t *testing.T) {
	testkit.Slow(t)
	for _, c := range [][2]string{{"c", "x"}, {"p", " "}, {"", "\n"}, {"p cnf 1 1\n", "1 "}} {
		if _, _, err := readAll(testkit.Endless(c[0], c[1])); !errors.Is(err, board.ErrTooLarge) {
			t.Errorf("%q, then %q for ever: got %v", c[0], c[1], err)
		}
	}
}

// FuzzReader checks what is read by its header, and by a clean copy.
func FuzzReader(f *testing.F) {
	f.Add(sample)
	for text := range badFiles() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, clauses, err := readAll(strings.NewReader(text))
		if err != nil {
			testkit.CheckPrintable(t, err)
			return
		}
		clean := fmt.Appendln(nil, "p cnf", r.Vars, r.Clauses)
		for _, clause := range clauses {
			for _, l := range clause {
				if l == 0 || int(max(l, -l)) > r.Vars {
					t.Fatalf("literal %d with %d variables", l, r.Vars)
				}
				clean = fmt.Append(clean, l, " ")
			}
			clean = append(clean, "0\n"...)
		}
		if _, again, err := readAll(strings.NewReader(string(clean))); err != nil || !reflect.DeepEqual(again, clauses) {
			t.Errorf("read %v, but from a clean copy %v, %v", clauses, again, err)
		}
	})
}
