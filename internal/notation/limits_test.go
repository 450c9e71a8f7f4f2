package notation_test

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/render"
	"github.com/nqsat/nqsat/internal/testkit"
)

type repeater struct {
	text string
	at   int
}

func (r *repeater) Read(p []byte) (int, error) {
	n := copy(p, r.text[r.at:])
	r.at = (r.at + n) % len(r.text)
	return n, nil
}

// endless reads as start, and then as unit for ever.
func endless(start, unit string) io.Reader {
	return io.MultiReader(strings.NewReader(start), &repeater{text: strings.Repeat(unit, 1+4096/len(unit))})
}

// allocated returns how many megabytes f allocates in all.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return (after.TotalAlloc - before.TotalAlloc) >> 20
}

func TestHugeClaimsAreRefusedBeforeAllocating(t *testing.T) {
	for _, text := range []string{
		"letting n = 10000001\nletting init = []", "n = 99999999999999999999999\ndiags = []", "board(999999999). block(1,1).",
		"num(1..999999999). block(1,1).", "n = 9999999\nb4", strings.Repeat(".", 3001) + "\n", `["` + strings.Repeat(".", 3001) + `"]`,
	} {
		var err error
		if mb := allocated(func() { _, err = readProblem(text) }); !errors.Is(err, board.ErrTooLarge) || mb > 1 {
			t.Errorf("%.50q: got %v after %d MB", text, err, mb)
		}
	}
}

type endlessText struct{ start, unit, want string }

func (e endlessText) check(t *testing.T) {
	t.Helper()
	var err error
	mb := allocated(func() { _, err = notation.ReadProblem(endless(e.start, e.unit), nil) })
	if err == nil || !strings.Contains(err.Error(), e.want) || mb > 500 {
		t.Errorf("%q and endless %q: got %v after %d MB; want %q", e.start, e.unit, err, mb, e.want)
	}
}

func TestEndlessTextIsRefused(t *testing.T) {
	for _, e := range []endlessText{
		{"", "\x00", "binary"},
		{"", "a", "KiB long"},
		{"", "a1 ", "KiB long"},
		{"", "Q/1", "KiB long"},
		{"", ".", "too large"},
		{"", "7", "too large"},
		{"", "...\n", "more rows"},
		{"", "-\n", "rules or empty rows"},
		{"", "[", "nested"},
		{"", `{"a":`, "nested"},
		{`["`, "a", "not closed"},
		{"[", `"Q",`, "too large"},
		{"%", "a", "MiB of text"},
		{"", " ", "MiB of text"},
		{"", "\x1b[m", "MiB of text"},
	} {
		e.check(t)
	}
}

func TestEndlessDataIsRefused(t *testing.T) {
	testkit.Slow(t)
	for _, e := range []endlessText{
		{"", "\n", "MiB of text"},
		{"", strings.Repeat("title", 200) + "\n", "MiB of text"},
		{"", "=\n", "MiB of text"},
		{"...\n", "\n", "MiB of text"},
		{"/*", "a", "MiB of text"},
		{"[", "{},", "MiB of text"},
		{"", "7 ", "too large"},
		{"[", "7,", "too large"},
		{"letting init = [", "[1,1],", "too large"},
		{"", "block(1,1).", "too large"},
	} {
		e.check(t)
	}
}

func TestEndlessBoardsAreRefused(t *testing.T) {
	testkit.Slow(t)
	for start, unit := range map[string]string{"": "q(1,1) ", `{"a": [`: "[1],"} {
		if _, err := notation.ReadProblem(endless(start, unit), nil); !errors.Is(err, board.ErrTooLarge) {
			t.Errorf("%q and endless %.10q: got %v", start, unit, err)
		}
	}
}

// The text is read in parts, and a line ending or a colour may lie across two.
func TestLineEndingsAndColoursCrossTheBuffer(t *testing.T) {
	const part, board = 128 << 10, "\r\n\x1b[1;32mQ.\r\n..\r\n"
	for cut := range len(board) {
		got, err := readSolutions(strings.Repeat("%", part-cut)+board, 0)
		if want := []notation.Placement{{Line: 2, N: 2, Queens: cells(1, 1)}}; err != nil || !samePlacements(got, want) {
			t.Errorf("cut after %d bytes: got %v, %v", cut, got, err)
		}
	}
}

func TestFailedReadIsNeverAnEnd(t *testing.T) {
	broken := errors.New("disk on fire")
	for _, text := range []string{"", "board(4). block(1,1).", "letting n = 8\nletting in", "2 4 1 3", "Q.\n..\n"} {
		in := func() io.Reader { return io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken)) }
		if _, err := notation.ReadProblem(in(), nil); !errors.Is(err, broken) {
			t.Errorf("problem %q: got %v", text, err)
		}
		var last error
		for _, last = range notation.ReadBoards(in(), notation.OneInEachRow, 0, nil) {
			if last == nil {
				t.Errorf("solutions %q: got a board that the failure may have cut", text)
			}
		}
		if !errors.Is(last, broken) {
			t.Errorf("solutions %q: got %v", text, last)
		}
	}
}

func BenchmarkReadSolutions(b *testing.B) {
	huge := make(board.Solution, 10_000_000)
	for row := range huge {
		huge[row] = 7 * row % len(huge)
	}
	list := string(render.AppendList(nil, huge))
	small := render.Picture{Problem: board.Problem{N: 12}, Solution: board.Solution{0, 2, 4, 7, 9, 11, 5, 10, 1, 6, 8, 3}}
	for _, c := range []struct{ name, text string }{
		{"one list of 10M", list},
		{"one JSON line of 10M", `{"solution":[` + strings.ReplaceAll(list, " ", ",") + "]}"},
		{"100k lists", strings.Repeat(string(render.AppendList(nil, small.Solution)), 100_000)},
		{"100k lists on one line", strings.Repeat("[2,4,1,3] ", 100_000)},
		{"100k dictionaries", strings.Repeat("{0: 1, 1: 3, 2: 0, 3: 2}\n", 100_000)},
		{"one grid of 3000", strings.Repeat("Q"+strings.Repeat(" .", 2999)+"\n", 3000)},
		{"10k boards", strings.Repeat("Solution 1\n"+string(small.AppendText(nil, false))+"\n", 10_000)},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(c.text)))
			b.ReportAllocs()
			for b.Loop() {
				for _, err := range notation.ReadBoards(strings.NewReader(c.text), notation.OneInEachRow, 0, nil) {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
