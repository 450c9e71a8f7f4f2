package notation_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/internal/textio"
)

func asPowerShell(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))) {
		out = binary.LittleEndian.AppendUint16(out, unit)
	}
	return string(out)
}

func replacing(from, to string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, from, to) }
}

func TestEverySampleAsPeopleSaveIt(t *testing.T) {
	variants := map[string]func(string) string{
		"clean":           func(text string) string { return text },
		"CRLF":            replacing("\n", "\r\n"),
		"CR":              replacing("\n", "\r"),
		"BOM":             func(text string) string { return "\ufeff" + text },
		"UTF-16":          asPowerShell,
		"gzip":            testkit.Gzip,
		"tabs":            replacing(" ", "\t"),
		"no-break spaces": replacing(" ", "\u00a0"),
		"trailing spaces": replacing("\n", " \t\n"),
		"indented":        func(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") },
		"blank lines":     func(text string) string { return "\n" + strings.ReplaceAll(text, "\n", "\n\n") },
		"upper case":      func(text string) string { return strings.ReplaceAll(strings.ToUpper(text), `\U`, `\u`) },
		"lower case":      strings.ToLower,
		"comments": func(text string) string {
			return "# made 1 2 3\n" + strings.ReplaceAll(text, "\n", "\n% 4 5 6\n") + "// end"
		},
		"colours": func(text string) string { return "\x1b[1;32m" + strings.ReplaceAll(text, "\n", "\x1b[0m\n") },
	}
	for _, s := range allSamples() {
		for name, vary := range variants {
			got, err := notation.ReadProblem(iotest.OneByteReader(strings.NewReader(vary(s.text))), nil)
			if err != nil || !sameProblem(got, s.want) {
				t.Errorf("%s, %s: got %v, %v; want %v", s.name, name, got, err, s.want)
			}
		}
	}
}

func TestLastNewlineIsOptional(t *testing.T) {
	for _, s := range allSamples() {
		got, err := readProblem(strings.TrimSuffix(s.text, "\n"))
		if s.name == "n last" || s.name == "one cell" {
			if err == nil || !strings.Contains(err.Error(), "end the line") {
				t.Errorf("%s: got %v, want advice to end the line", s.name, err)
			}
		} else if err != nil || !sameProblem(got, s.want) {
			t.Errorf("%s: got %v, %v; want %v", s.name, got, err, s.want)
		}
	}
}

func TestTitlesAboveABoard(t *testing.T) {
	titles := []string{
		"Nauck's puzzle", "8 queens, 1850", "Solution 1:", "=== Board #1 ===", "Title\n-----", "Puzzle of 21/9/1850", "Puzzle 12", "Two queens",
		"Board (8 by 8)", "8x8", "8 × 8", "Board 1: 8x8", "Eight queens", "八皇后", "caf\xe9 puzzle", "Count: 92", "[INFO] start", "#1", "#####", "Written at 12:30:11",
		"Avoid attacks", "Blocked queens", "None",
	}
	for i, s := range allSamples() {
		for j, title := range titles {
			if strings.HasPrefix(s.name, "grid ") && (i+j)%5 != 0 {
				continue // these are much alike
			}
			got, err := readProblem(title + "\n" + s.text)
			isDoubtful := err != nil && strings.Contains(err.Error(), "may mean that")
			showsQueens := strings.ContainsAny(s.text, "Q♛♕👑") || len(s.want.Queens) == 0 || strings.Contains(s.text, "letting")
			if isDoubtful && showsQueens || !isDoubtful && (err != nil || !sameProblem(got, s.want)) {
				t.Errorf("%s under %q: got %v, %v; want %v", s.name, title, got, err, s.want)
			}
		}
	}
}

// Whatever a heading says, and wherever it stands, it never makes queens of other marks.
func TestAnyHeadingMakesMarksDoubtful(t *testing.T) {
	for _, text := range []string{"X.\n..\n", "* .\n. .\n", "0 1 0\n0 0 0\n0 0 0\n", "a1 b3\n", "2 4 1 3\n", "n = 4\n[[0, 1]]\n"} {
		for _, headed := range []string{"Obstacles:\n" + text, "Hindernisse\n\n" + text, "障碍\n" + text, text + "\nthese are walls\n"} {
			if _, err := readProblem(headed); err == nil || !strings.Contains(err.Error(), "are not queens") {
				t.Errorf("%q: got %v", headed, err)
			}
		}
		want, _ := readProblem(text)
		for _, heading := range []string{"% Obstacles:\n", "Monday\nQueens:\n", "Puzzle 3:\n"} {
			if got, err := readProblem(heading + text); err != nil || !sameProblem(got, want) {
				t.Errorf("%q: got %v, %v", heading+text, got, err)
			}
		}
	}
}

func TestProblemNotes(t *testing.T) {
	for text, want := range map[string]string{
		"Avoid attacks\nQ.\n..\nthe end\n":    `1 passed over "Avoid attacks"; 4 passed over "the end"; `,
		"Ten queens\nQb4 Qd5":                 `1 passed over "Ten queens"; 2 chess squares are taken on the 8×8 board, unless a line such as "n = 10" gives the side; `,
		"Nauck:\n0 Q 0\n0 0 0\n0 0 0\n":       `1 passed over "Nauck:"; `,
		"Data:\nn = 4; row = [1]; col = [2];": `1 passed over "Data:"; `,
		"Size 6\nQb4":                         `1 passed over "Size 6"; 2 chess squares are taken on the 8×8 board, unless a line such as "n = 10" gives the side; `,
		"% remark\nGiven queens: b4 d5":       "",
		"[(1, 2), (2, 4), (3, 1), (4, 3)]":    "1 " + notation.RowFirst + "; ",
	} {
		got := ""
		_, err := notation.ReadProblem(strings.NewReader(text), func(n textio.Note) { got += fmt.Sprintf("%d %s; ", n.Line, n.Text) })
		if err != nil || got != want {
			t.Errorf("%q: got %s%v; want %s", text, got, err, want)
		}
	}
}

func TestTitlesThatAgreeWithTheirBoard(t *testing.T) {
	for title, text := range map[string]string{
		"Nauck's b4 and d5":     "Qb4 Qd5",
		"n = 8, hard":           "Given: b4 d5",
		"Board 10x10":           "n = 10\nb4 d5",
		"10 × 10":               "Q9/10/10/10/10/10/10/10/9q/10",
		"Queen at b4, or (5,2)": nauckGrid("Q", ".", ""),
		"Queen: b4":             nauckGrid("Q", ".", " "),
		"Puzzle v2":             nauckGrid("Q", ".", ""),
		"Blocked queens":        lines(".Q.", "#..", "..."),
		"%":                     "10. b4 d5",
	} {
		want, _ := readProblem(strings.TrimPrefix(text, "10. "))
		if got, err := readProblem(title + "\n" + text); err != nil || !sameProblem(got, want) {
			t.Errorf("%q above %q: got %v, %v; want %v", title, text, got, err, want)
		}
	}
}

func TestNauckHasHisSolutionsInEveryConvention(t *testing.T) {
	_, want := testkit.Nauck()
	for _, text := range []string{"b4 d5", "8/8/8/3Q4/1Q6/8/8/8", nauckGrid("Q", ".", " "), "letting n = 8 letting init = [[4,1],[3,3]]"} {
		p, err := readProblem(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := testkit.Solutions(p); !testkit.SameSolutions(got, want) {
			t.Errorf("%q has the solutions %v, want %v", text, got, want)
		}
	}
}

func TestCutOffFileIsNeverASmallerProblem(t *testing.T) {
	for i, s := range allSamples() {
		if strings.HasPrefix(s.name, "grid ") && i%4 != 0 {
			continue // these are much alike
		}
		texts := []string{s.text}
		if s.hidesCuts {
			texts = []string{testkit.Gzip(s.text)}
		} else if s.name == "n last" || s.name == "box drawing" {
			texts = append(texts, asPowerShell(s.text))
		}
		for _, text := range texts {
			for end := range len(text) {
				isSideAlone := strings.HasSuffix(strings.TrimSpace(text[:end]), "n = 12;") // a whole file of MiniZinc's too
				if got, err := readProblem(text[:end]); err == nil && !sameProblem(got, s.want) && !isSideAlone {
					t.Errorf("%s cut to %q reads as %v", s.name, text[:end], got)
				}
			}
		}
	}
}

func TestFactsShowEveryCutButThoseAfterABlock(t *testing.T) {
	const text = "num(1).num(2).num(3).block(1,2).block(3,1)."
	for end := range len(text) {
		_, err := readProblem(text[:end])
		if hidden := strings.HasSuffix(text[:end], "block(1,2)."); hidden != (err == nil) {
			t.Errorf("cut to %q: error %v", text[:end], err)
		}
	}
}

// A refusal is a bad text, the line at fault, and part of the message.
type refusal struct {
	text string
	line int
	want string
}

func (r refusal) check(t *testing.T, err error) {
	t.Helper()
	var fault *textio.LineError
	if !errors.As(err, &fault) || fault.Line != r.line || !strings.Contains(err.Error(), r.want) {
		t.Errorf("%q: got %v; want %q at line %d", r.text, err, r.want, r.line)
	}
}

func badProblems() []refusal {
	return []refusal{
		{"", 1, "there is no board"},
		{"% nothing\n", 1, "there is no board"},
		{"\nhello world\n", 2, `no board found: "hello world"`},
		{"n\x00 \x00=\x00", 1, "save it as UTF-8"},
		{"hello \x1b]0 title\a", 1, `\x1b`},
		{"n = 8\n", 1, "nothing follows n = 8"},
		{"letting n = 8\n", 1, "none of init, blocks, diags"},
		{"letting init = []\n", 1, "n is not given"},
		{"letting n = 0\nletting init = []", 1, "at least 1"},
		{"letting n = 8\nletting n = 9\n", 2, "given again, after line 1"},
		{"letting n = 8\nletting size = 9\n", 2, "one of the names"},
		{"leting n = 8\nletting init = []\n", 2, "n is not given"},
		{"letting n = 8.5\n", 1, "n must be a whole number"},
		{"letting n = 8\nletting init = [[0,0],\n[8,1]]", 3, "in init runs from 0 to 7, so it cannot be 8"},
		{"letting n = 8\nletting blocks = [[1,1],\n[1,0],\n[2,2]]", 3, "in blocks runs from 1 to 8, so it cannot be 0"},
		{"letting n = 8\nletting init = [[1,2,3]]", 2, "init must be a list of pairs"},
		{"letting n = 8\nletting init = [[1]]", 2, "init must be a list of pairs"},
		{"letting n = 8\nletting init = [[1,2],\n[3,x]]", 3, "init must be a list of pairs"},
		{"n = 4; row = [1]; col = [5];", 1, "cannot be 5"},
		{"letting n = 8\nletting init = [[1,2],", 2, "cut off"},
		{"letting n = 8\nletting init = []\nletting blocks = []", 3, "blocks and init belong to different forms"},
		{"n = 4\nnumdiags = 2\ndiags = [[1,1]]", 2, "numdiags is 2, but the length of diags is 1"},
		{"n = 4\ndiags = [[7,1]]", 2, "runs from 0 to 6"},
		{"n = 4\ndiags = [[1,2]]", 2, "direction is 0 or 1"},
		{"n = 4; row = [1,2];\ncol = [1];", 2, "that of col is 1"},
		{"n = 4; m = 2; row = [1]; col = [1];", 1, "m is 2"},
		{"n = 4; row = [1]; col = [1];\n/* open", 2, "never closed"},
		{"num(1). num(3).\nblock(1,1).", 1, "num(3) stands where num(2) should"},
		{"num(0..3).\nblock(1,1).", 1, "counts from 1"},
		{"num(1..3).\nboard(4). block(1,1).", 2, "contradicts"},
		{"board(3).\nboard(4). block(1,1).", 2, "contradicts"},
		{"board(4).\n", 1, "no block fact"},
		{"block(1,1).\n", 1, "no num or board fact"},
		{"board(4).\nblock(5,1).", 2, "runs from 1 to 4"},
		{"board(4).\nqueen(1,2).", 2, "a num, board or block fact"},
		{"blok(1,2).\nboard(4).block(1,1).", 1, "do not show the side"},
		{lines("Q.X", "...", "..."), 1, "ambiguous: X may be a queen, an empty cell or a blocked one"},
		{lines("Q.*", "...", "..."), 1, "ambiguous"},
		{lines("X#", "XX"), 1, "X may be a queen"},
		{lines("1Q.", "...", "..."), 1, "1 may be a queen or the number of a row"},
		{lines("####", "#Q.#", "#..#", "####"), 1, "a frame or blocked cells"},
		{lines("---", ".Q.", "..."), 2, "ends after row 2"},
		{lines("-Q-", "---", "---", "---"), 4, "draw rules with ="},
		{lines(".Q.", "..", "..."), 2, "the row has 2 cells, but the board's first has 3"},
		{lines(".Q.", "..Z", "..."), 2, `"Z" is not a cell`},
		{lines(".K.", "...", "..."), 1, `"K" is not a cell`},
		{lines("Title", ".Q.", "..."), 2, "3 columns but ends after row 2"},
		{lines(".Q.", "...", "...", "..."), 4, "more rows"},
		{lines("1 .Q.", "3 ...", "2 ..."), 2, "not numbered in order"},
		{lines("4 .Q.", "3 ...", "2 ..."), 3, "not numbered in order"},
		{lines("a b c", ". Q", ". ."), 2, "names 3 columns"},
		{lines("n = 4", ".Q.", "...", "..."), 2, "line 1 says n = 4"},
		{lines("Q.", "..", "", "..", ".Q"), 4, "a second board, after the one at line 1"},
		{lines("2"), 1, `write "n = 2"`},
		{"0 0 3 0\n", 1, "each of four or more columns once"},
		{"b4 j10\n", 1, `as in "n = 10"`},
		{"8/8/8/3K4/1Q6/8/8/8\n", 1, "the piece 'K'"},
		{"4/1Q2/4\n", 1, "3 ranks"},
		{"4/1Q2/4/4 2Q1\n", 1, "expected w or b"},
		{"n = 8, hard\nQ.\n..", 2, "line 1 says n = 8"},
		{"Given a1. Also: b4 d5", 1, "are not queens"},
		{"Blocked: b4 d5", 1, "are not queens"},
		{"Blocked cells\nb4 d5", 1, "are not queens"},
		{"Forbidden cells\n\na1 c2", 1, "are not queens"},
		{"Walls,a,b,c\n3,X,,\n2,,,\n1,,,\n", 1, "are not queens"},
		{"Blocks:\nX.\n..", 1, "are not queens"},
		{"excluded = [2, 4, 1, 3]", 1, "are not queens"},
		{"num(1..8). block(1,1).\n#include \"more.lp\".", 2, "does not follow #include"},
		{"#include \"more.lp\".\nnum(1..8). block(1,1).", 1, "does not follow #include"},
		{"num(1..8). block(1,1).\n#program step(t).\nblock(2,2).", 2, "the directive #program"},
		{"num(1..8). block(1,1). #external block(2,2).", 1, "the directive #external"},
		{"#script (python)\n#end.\nnum(1..8). block(1,1).", 1, "the directive #script"},
		{"num(1..8). block(1,1).\n#minimize {\n}.", 2, "the directive #minimize"},
		{"num(1..8). block(1,1). #show block/2", 1, "cut off"},
		{"num(1..n). block(1,1).\n#const n=8.", 1, "named by a #const above"},
		{"#const n=9.\nnum(1..8). block(1,1).", 1, "a side of 9 contradicts"},
		{"#const n=8.\n#const n=9.", 2, "given again"},
		{"#const n=4+4.", 1, `found "+4."`},
		{"include \"more.dzn\";\nn = 4; row = [1]; col = [1];", 1, "does not follow include"},
		{"n = 4; row = [1]; col = [1];\ninclude \"more.dzn\";", 2, "does not follow include"},
		{"n = 4; row = [1]; col = [1];\n#include \"more.dzn\"", 2, `found "#include`},
		{"c nqsat format 1\nc nqsat n 8\n", 1, "this is a formula"},
		{"c 1 2 3\nc\np cnf 2 1\n1 2 0\n", 1, "this is a formula"},
		{"* #variable= 2 #constraint= 1\n+1 x1 +1 x2 = 1 ;\n", 1, "this is a formula"},
		{"num(1..8). block(1,1).\n#count { X : q(X) } = 2.", 2, "the directive #count"},
		{"c solver\ns SATISFIABLE\nv 1 -2 0\n", 1, "a SAT solver's output"},
		{lines("0 1 0", "0 0 0", "0.5 0 0"), 1, `"0.5 0 0" is no row`},
		{"[[0,1],[1,3],[2,0]]", 1, "their base"},
		{"n = 4\n[[1,2]]", 2, "whether they count from 0 or from 1"},
		{`{"n": 4, "blocks": [[0, 2]]}`, 1, "another base"},
		{`{"n": 4, "row": [1]}`, 1, "none of init"},
		{`{"n": "6", "row": ["1"], "col": ["x"]}`, 1, "no board found"},
		{`{"n": 4`, 1, "cut off"},
		{"n = 4; m = 1;", 1, "none of init"},
		{"Empty: c3 h8", 1, "are not queens"},
		{"Leer:\nc3 h8", 1, "are not queens"},
		{"No queen: c3", 1, "are not queens"},
		{"10 queens: b4 d5", 1, "may give the side"},
		{"Board 10x10: b4 d5", 1, "may give the side"},
		{lines(",,,", ",Q,,", ",,,"), 1, "4 columns but ends after row 3"},
		{lines(",,,", ",Q", ",,,", ",,,"), 2, "write . in every empty cell"},
		{lines(",Q,,", ",,,", ",,,", ",,,", ",,,"), 5, "more rows"},
		{lines("\t\tQ"), 1, "3 columns but ends after row 1"},
		{"7z\xbc\xaf\x27\x1c\x00\x04", 1, "an archive"},
		{"(\xb5/\xfd\x04X", 1, "an archive"},
		{"=====UNSATISFIABLE=====", 1, "reports that there is no solution"},
	}
}

func TestBadProblemGetsItsLineAndCause(t *testing.T) {
	for _, r := range badProblems() {
		_, err := readProblem(r.text)
		r.check(t, err)
	}
}
