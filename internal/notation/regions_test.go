package notation_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/render"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/internal/textio"
)

func readRegions(text string) (notation.Regions, error) {
	return notation.ReadRegions(strings.NewReader(text), nil)
}

func regionSamples() []string {
	return []string{
		"BAAA\nBBCA\nBDCC\nDDDC\n",
		"BaAa\nbbCa\nBdCc\nDddc\n",
		"# Monday\nB A A A\nB B C A\nB D C C\nD D D C\n#\n",
		"BAAA/BBCA/BDCC/DDDC\n",
		"BAAA BBCA BDCC DDDC\n",
		"1000\n1120\n1322\n3332\n",
		"9,8,8,8\n9,9,10,8\n9,11,10,10\n11,11,11,10\n,,,\n",
		"\"B\";\"A\";\"A\";\"A\";\n\"B\";\"B\";\"C\";\"A\";\n\"B\";\"D\";\"C\";\"C\";\n\"D\";\"D\";\"D\";\"C\";\n",
		"| B | A | A | A |\n| B | B | C | A |\n| B | D | C | C |\n| D | D | D | C |\n",
		"#b #a #a #a\n#b #b #c #a\n#b #d #c #c\n#d #d #d #c\n",
		"blue,red,red,red\nblue,blue,green,red\nblue,sea green,green,green\nsea green,sea green,sea green,green\n",
		"🟥⬜️⬜️⬜️\n🟥🟥🟦⬜️\n🟥🟧🟦🟦\n🟧🟧🟧🟦\n",
		"[[2,1,1,1],[2,2,3,1],[2,4,3,3],[4,4,4,3]]\n",
		"[\n[\n2,\n1,\n1,\n1\n],\n[2,2,3,1],[2,4,3,3],[4,4,4,3],\n]\n",
		"[[2 1 1 1]\n [2 2 3 1]\n [2 4 3 3]\n [4 4 4 3]]\n",
		"['B', 'A', 'A', 'A']\n['B', 'B', 'C', 'A']\n['B', 'D', 'C', 'C']\n['D', 'D', 'D', 'C']\n",
		`["BAAA", "BBCA", "BDCC", "DDDC"]`,
		"{\"size\": 4,\n\"regions\": [\"B A A A\", \"B B C A\", \"B D C C\", \"D D D C\"]}",
		"% a remark\nBAAA\nBBCA // another\nBDCC\nDDDC\n",
		"Level 12\nby somebody else\nBAAA\nBBCA\nBDCC\nDDDC\nGood luck!\n",
		"Week\n----\nBAAA\nBBCA\nBDCC\nDDDC\n",
		"Week\nBAAA\nBBCA\nBDCC\nDDDC\n",
		"Level 12\nBAAA/BBCA/BDCC/DDDC\n",
		"Monday: BAAA/BBCA/BDCC/DDDC\n",
		"Level 12\n[[2,1,1,1],\n[2,2,3,1],\n[2,4,3,3],\n[4,4,4,3]]\n",
		"4\nBAAA\nBBCA\nBDCC\nDDDC\n",
		"n = 4\nRegions:\n----------\nBAAA\nBBCA\nBDCC\nDDDC\n=====\n",
		"1 BAAA\n2 BBCA\n3 BDCC\n4 DDDC\n",
		"  a b c d\n4 B A A A\n3 B B C A\n2 B D C C\n1 D D D C\n  a b c d\n",
		",0,1,2,3\n0,B,A,A,A\n1,B,B,C,A\n2,B,D,C,C\n3,D,D,D,C\n",
		"row,0,1,2,3\n0,1,0,0,0\n1,1,1,2,0\n2,1,3,2,2\n3,3,3,3,2\n",
		"0,1,2,3\n1,0,0,0\n1,1,2,0\n1,3,2,2\n3,3,3,2\n",
		"My level,,,\nMade by,me,,\n,,,\n2,1,1,1\n2,2,3,1\n2,4,3,3\n4,4,4,3\n",
		"c1;c2;c3;c4\nB;A;A;A\nB;B;C;A\nB;D;C;C\nD;D;D;C\n",
		"|   | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n| 1 | B | A | A | A |\n| 2 | B | B | C | A |\n| 3 | B | D | C | C |\n| 4 | D | D | D | C |\n",
		"| blue | red | red | red |\n| blue | blue | green | red |\n| blue | sea green | green | green |\n| sea green | sea green | sea green | green |\n",
		`{"size": 4, "regions": [[2,1,1,1],[2,2,3,1],[2,4,3,3],[4,4,4,3]], "solution": [[0,1],[1,3],[2,0],[3,2]]}`,
		`{"name": "one", "grid": [["B","A","A","A"],["B","B","C","A"],["B","D","C","C"],["D","D","D","C"]], "answer": ` +
			`[2,4,1,3]}`,
	}
}

func TestEveryWayToWriteRegions(t *testing.T) {
	want := []int{1, 0, 0, 0, 1, 1, 2, 0, 1, 3, 2, 2, 3, 3, 3, 2}
	for _, text := range regionSamples() {
		forms := testkit.Retyped(text)
		if strings.Contains(text, "sea green") {
			delete(forms, "tabs") // it would put one inside a label
		}
		forms["as it is"] = text
		for name, form := range forms {
			if got, err := readRegions(form); err != nil || got.Problem.N != 4 || !got.Problem.IsPlain() ||
				!slices.Equal(got.Of, want) {
				t.Errorf("%q, %s: got %v, %v", text, name, got, err)
			}
		}
	}
}

func TestRegionsKeepTheirLabels(t *testing.T) {
	for text, want := range map[string]string{
		"aA\nAA":                                "[A a] [1 0 0 0]",
		"Red,red\nsky blue,RED":                 "[Red sky blue] [0 0 1 0]",
		"A\n":                                   "[A] [0]",
		"ABC\nABC\nABC":                         "[A B C] [0 1 2 0 1 2 0 1 2]",
		"1 2 3\n1 2 3\n1 2 3":                   "[1 2 3] [0 1 2 0 1 2 0 1 2]",
		"PQR\nQQR\nRRR":                         "[P Q R] [0 1 2 1 1 2 2 2 2]",
		"tan red sky\nred red sky\nred red sky": "[red sky tan] [2 0 1 0 0 1 0 0 1]",
	} {
		if got, err := readRegions(text); err != nil || fmt.Sprint(got.Labels, got.Of) != want {
			t.Errorf("%q: got %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestRegionsPassOverNothingInSilence(t *testing.T) {
	for text, want := range map[string][]int{
		"Level 12\nmore words here too\nAAB\nABB\nCCC\nthe end\n": {1, 2, 6},
		"Sun\nAAB\nABB\nCCC\n":                                  {1},
		"{\"regions\": [\"AB\", \"AB\"],\n\"given\": [[0, 1]]}": {2},
	} {
		var got []int
		_, err := notation.ReadRegions(strings.NewReader(text), func(n textio.Note) { got = append(got, n.Line) })
		if slices.Sort(got); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: passed over %v, %v; want %v", text, got, err, want)
		}
	}
}

func badRegions() []refusal {
	return []refusal{
		{"\n# nothing\n", 1, "there is no board"},
		{"AAB\nAB\nCCC\n", 1, `ends after row 1: it must be square; "AB" is no row of it`},
		{"AAB\nCBB\n", 1, "3 columns but ends after row 2"},
		{"AAAB", 1, "no board found"},
		{"AAB\nABB\nCCC\nCCC\n", 4, "more rows"},
		{"DDA\nBAA\nBAA\nCCC\n", 4, "more rows"},
		{"1 1 2 3\n2 2 2 3\n3 4 4 3\n", 1, "4 columns but ends after row 3"},
		{"A,A,B\nA,,B\nC,C,C\n", 2, "cell 2 of the row needs a label"},
		{"AAB\nABB\nAAA\n", 1, `a board of side 3 needs 3 regions, but this has 2: "A B"`},
		{"AAB\nABB\nCC\x1b\n", 1, "needs 3 regions, but this has 4"},
		{"0,1,2,3\n1,1,1,2\n2,1,2,2\n3,3,3,3\n", 1, "may be coordinates or regions"},
		{"n = 4\nAAB\nABB\nCCC\n", 2, "line 1 says n = 4"},
		{"{\"a\":\n[[1,1,2],\n[1],[3,3,3]]}", 3, "the row has 1 cells"},
		{"[[1,2],[1,2]", 1, "cut off"},
		{`{"regions":["AB","AB"]`, 1, "cut off"},
		{`{"a":["AB","AB"],"b":["AA","BB"]}`, 1, "a second board"},
	}
}

func TestBadRegionsGetTheirLineAndCause(t *testing.T) {
	for _, r := range badRegions() {
		_, err := readRegions(r.text)
		r.check(t, err)
	}
	for _, unit := range []string{"AB\n", "A,B\n\n"} {
		if _, err := notation.ReadRegions(testkit.Endless("", unit), nil); !errors.Is(err, board.ErrTooLarge) {
			t.Errorf("endless %q: got %v", unit, err)
		}
	}
}

// Whatever the labels are and the queens cover, the drawing is both the problem and its solution.
func TestOurOwnRegionsReadBack(t *testing.T) {
	labels := []string{"Q", "q", "#", "0", "1", "X", ".", "a", "B", "10", "Red", "sea green", "🟥", "红", "#ff8800", "a|b",
		`"`, "\x1b[m", "%", "-", "Q=a"}
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SampledFrom([]int{1, 2, 3, 4, 5, 6, 11, 20}).Draw(t, "n")
		p := render.Picture{Problem: board.Problem{N: n},
			Regions: rapid.SliceOfN(rapid.IntRange(0, n-1), n*n, n*n).Draw(t, "regions")}
		for region := range n {
			p.Regions[region*n+region] = region
			p.Solution = append(p.Solution, rapid.IntRange(0, n-1).Draw(t, "column"))
		}
		var queens []board.Cell
		for row, col := range p.Solution {
			queens = append(queens, board.Cell{Row: row, Col: col})
		}
		if p.Problem.Queens, p.Marked = queens[:n/2], queens[n/3:n/2+1]; rapid.Bool().Draw(t, "labelled") {
			p.Labels = rapid.Permutation(labels).Draw(t, "labels")[:n]
		}
		if n > 2 && p.Solution[0] != 0 {
			p.Problem.Blocked = []board.Cell{{}}
		}
		text := string(p.AppendText(nil, rapid.Bool().Draw(t, "color")))
		if got, want := describe("Solution 1\n"+text+"\n"+text, notation.OneInEachRow, n),
			fmt.Sprintf("Solution 1 %d %v []; %[1]d %v []", n, queens); got != want {
			t.Fatalf("got %s from\n%s", got, text)
		}
		got, err := readRegions(text)
		if err != nil || !sameProblem(got.Problem, board.Problem{N: n, Queens: queens, Blocked: p.Problem.Blocked}) {
			t.Fatalf("got %v, %v from\n%s", got, err, text)
		}
		for i, region := range p.Regions {
			isCovered := p.Solution[i/n] == i%n || i == 0
			if got.Of[i] != got.Of[region*n+region] || p.Labels != nil && !isCovered &&
				got.Labels[got.Of[i]] != p.Labels[region] {
				t.Fatalf("cell %d is misread: got %v from\n%s", i, got, text)
			}
		}
	})
}

func TestPublishedRegionsRead(t *testing.T) {
	for _, level := range testkit.Levels(t) {
		for _, text := range []string{level.Rows, strings.ReplaceAll(level.Rows, "/", "\n")} {
			got, err := readRegions(text)
			var cells strings.Builder
			for _, region := range got.Of {
				cells.WriteString(got.Labels[region])
			}
			if err != nil || cells.String() != strings.ReplaceAll(level.Rows, "/", "") {
				t.Errorf("level %s: got %v, %v from %q", level.Name, got, err, text)
			}
		}
	}
}
