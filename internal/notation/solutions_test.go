package notation_test

import (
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

func samePlacements(a, b []notation.Placement) bool {
	return slices.EqualFunc(a, b, func(x, y notation.Placement) bool {
		return x.Line == y.Line && x.N == y.N && slices.Equal(x.Queens, y.Queens)
	})
}

// twoSolutions lists texts that hold 2 4 1 3 and then 3 1 4 2, at the given lines.
func twoSolutions() map[string][2]int {
	dots := func(between string) string { return ".Q..\n...Q\nQ...\n..Q.\n" + between + "..Q.\nQ...\n...Q\n.Q..\n" }
	dashes := func(between string) string { return strings.ReplaceAll(dots(between), ".", "-") }
	return map[string][2]int{
		dots("\n"):                     {1, 6},
		dots("=====\n"):                {1, 6},
		dots("----\n"):                 {1, 6},
		dots("\n*****\n\n"):            {1, 8},
		dots("####################\n"): {1, 6},
		dots("Solution 2\n"):           {1, 6},
		dashes("----------\n"):         {1, 6},
		dashes("\n"):                   {1, 6},
		"0100\n0001\n1000\n0010\n\n0010\n1000\n0001\n0100":                                                       {1, 6},
		`"2","4","1","3"` + "\n3,1,4,2":                                                                          {1, 2},
		"[2,4,1,3] [3,1,4,2] both valid":                                                                         {1, 1},
		lines(",Q,,", ",,,Q", "Q,,,", ",,Q,", ",,,", ",,Q,", "Q,,,", ",,,Q", ",Q,,"):                             {1, 6},
		strings.ReplaceAll(lines(",Q,,", ",,,Q", "Q,,,", ",,Q,", "", ",,Q,", "Q,,,", ",,,Q", ",Q,,"), ",", "\t"): {1, 6},
		lines("r1,r2,r3,r4", "2.0,4.0,1.0,3.0", "3.,1.,4.,2."):                                                   {2, 3},
		lines("1.", "2 4 1 3", "2)", "3 1 4 2"):                                                                  {2, 4},
		lines("q1;q2;q3;q4", "2;4;1;3", "3;1;4;2"):                                                               {2, 3},
		lines("a,b,c,d", "2,4,1,3", "", "3,1,4,2"):                                                               {2, 4},
		lines(",0,1,2,3", "7,1,3,0,2", "8,2,0,3,1"):                                                              {2, 3},
		lines(";0;1;2;3", "0;1;3;0;2", "1;2;0;3;1"):                                                              {2, 3},
		lines("id,1,2,3,4", "1,2,4,1,3", "2,3,1,4,2"):                                                            {2, 3},
		lines(`"V1","V2","V3","V4"`, `"1",2,4,1,3`, `"2",3,1,4,2`):                                               {2, 3},
		lines("name,answer", `Group A,"[2, 4, 1, 3]"`, "Group B,c4 a3 d2 b1"):                                    {2, 3},
		lines("Answer: 1", "at(1,2) at(2,4) at(3,1) at(4,3)", "Answer: 2 (Time: 0.001s)", "ok n(4) q(1,3) d(1,1) q(2,1) q(3,4) q(4,2) f(g(1),2,3)"): {2, 4},
		lines("p(1,2) p(2,4) p(3,1) p(4,3)", "p(1,3) p(2,1) p(3,4) p(4,2)", "SATISFIABLE"):                                                          {1, 2},
		lines("num(1..4). block(1,1).", "p(1,2). p(2,4).", "p(3,1). p(4,3).", "", "p(0,2).", "p(1,0).", "p(2,3).", "p(3,1)."):                       {1, 5},
		lines(`{"Input": ["q.lp"], "Call": [{"Witnesses": [{"Value": ["a", "p(1,2)", "p(2,4)", "p(3,1)", "p(4,3)"], "Costs": [1, 2, 3]},`,
			`{"Value": ["p(1,3)", "p(2,1)", "p(3,4)", "p(4,2)", "num(4)"]}]}], "Result": "SATISFIABLE"}`): {1, 2},
		lines("p(1,2). p(2,4). p(3,1). p(4,3).", "", "% next", "p(1,3). p(2,1). p(3,4). p(4,2)."):                                                 {1, 4},
		lines("1,2", "", "2,4", "", "3,1", "", "4,3", "Next:", "3 1 4 2"):                                                                         {1, 9},
		lines("r1 r2 r3 r4", "2 4 1 3", "{q(1,3), q(2,1), q(3,4), q(4,2)}"):                                                                       {2, 3},
		lines("col = [2, 4, 1, 3];", "col = [3, 1, 4, 2];"):                                                                                       {1, 2},
		lines("[2, 4,", " 1, 3]", "[[1, 3],", " [2, 1],", " [3, 4],", " [4, 2]]"):                                                                 {1, 3},
		lines("[(0, 1), (1, 3), (2, 0), (3, 2)]", "{(1, 3), (2, 1), (3, 4), (4, 2)}"):                                                             {1, 2},
		lines("(1,2) (2,4) (3,1) (4,3)", "Second: 1,3 2,1 3,4 4,2"):                                                                               {1, 2},
		lines("1 2", "2 4", "3 1", "4 3", "", "R0 C2", "row 1, column 0", "(2, 3)", "R3C1"):                                                       {1, 6},
		lines(",row,col", "0,1,2", "1,2,4", "2,3,1", "3,4,3", "[1-3, 2-1, 3/4, 4/2]"):                                                             {2, 6},
		lines(`[{"row": 0, "col": 1}, {"row": 1, "col": 3}, {"row": 2, "col": 0}, {"col": 2, "row": 3}]`, "[Q_1 = 1, Q_0 = 3, Q_3 = 2, Q_2 = 4]"): {1, 2},
		lines("{0: 1, 1: 3, 2: 0, 3: 2}", "array([2, 0, 3, 1])"):                                                                                  {1, 2},
		lines("b = ", "[| 0, 1, 0, 0", " | 0, 0, 0, 1", " | 1, 0, 0, 0", " | 0, 0, 1, 0", " |];", "----------",
			"b = array2d(1..4, 1..4, [0,0,1,0, 1,0,0,0, 0,0,0,1, 0,1,0,0]);"): {2, 8},
		lines("n = 4; q = array1d(1..4, [2, 4, 1, 3]);", "[|   0:   1:   2:   3:", " | 0: false, false, true, false | 1: true, false, false, false",
			" | 2: false, false, false, true | 3: false, true, false, false |]"): {1, 2},
		lines(`{"time": 0.5, "first": [2,4,1,3],`, `"more": {"second": [3,1,4,2]}}`):                                    {1, 2},
		lines(`{"seeds": [1,2,3], "at": [0.5, 17000000000], "solutions": [[2,4,1,3],`, `[3,1,4,2]]}`):                   {1, 2},
		lines("?- queens([1,2,3,4], Qs).", "Qs = [2, 4, 1, 3] ;", "Qs = [3,1,4,2] ? ;", "false."):                       {2, 3},
		lines("q = [2,4,1,3]", "Board:", ".Q..", "...Q", "Q...", "..Q.", "", "..Q.", "Q...", "...Q", ".Q..", "3 1 4 2"): {1, 8},
		"2 4 1 3\n3 1 4 2\n":                                                                      {1, 2},
		"1,3,0,2,\n3;1;4;2 # second":                                                              {1, 2},
		"2413\n\n2031\n2 solutions found\n":                                                       {1, 3},
		"Solution 1: 2 4 1 3\nSolution 2: 3142\nSolutions: 2\n":                                   {1, 2},
		"1. 2 4 1 3\n2) [3, 1, 4, 2]":                                                             {1, 2},
		"#1: 2 4 1 3\n#2: 3 1 4 2":                                                                {1, 2},
		"q = [2, 4, 1, 3];\n----------\nq = [3,\n1, 4, 2];\n==========":                           {1, 3},
		"[[1, 3, 0, 2],\n [2, 0, 3, 1]]":                                                          {1, 2},
		"[(1, 3, 0, 2), (2, 0, 3, 1)]":                                                            {1, 1},
		"b4 d3 a2 c1\nc4,a3,d2,b1":                                                                {1, 2},
		"1Q2/3Q/Q3/2Q1\n2q1/q3/3q/1q2 b - - 0 1":                                                  {1, 2},
		"1Q2/3Q/Q3/2Q1\n..Q.\nQ...\n...Q\n.Q..":                                                   {1, 2},
		`[[".Q..","...Q","Q...","..Q."],` + "\n" + `["..Q.","Q...","...Q",".Q.."]]`:               {1, 2},
		"[[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]],\n[[0,0,1,0],[1,0,0,0],[0,0,0,1],[0,1,0,0]]]": {1, 2},
		`{"n": 4, "solutions": [[2,4,1,3], [3,1,4,2]]}`:                                           {1, 1},
		lines(`{"solution":[2,4,1,3]}`, `{"solution":[3,1,4,2]}`,
			`{"n":4,"status":"sat","engine":"native","encoding":"","checked_by":["verifier"],"seconds":1.5e-05,"count":"2"}`): {1, 2},
	}
}

func TestManySolutionsToAFile(t *testing.T) {
	for text, at := range twoSolutions() {
		want := []notation.Placement{{Line: at[0], N: 4, Queens: columns(2, 4, 1, 3)}, {Line: at[1], N: 4, Queens: columns(3, 1, 4, 2)}}
		for _, n := range []int{0, 4} {
			if got, err := readSolutions(text, n); err != nil || !samePlacements(got, want) {
				t.Errorf("%q, n = %d: got %v, %v; want %v", text, n, got, err, want)
			}
		}
	}
}

func TestWrongBoardsAreLeftToTheVerifier(t *testing.T) {
	for _, c := range []struct {
		text           string
		expected, side int
		queens         []board.Cell
	}{
		{"1 2 3 4", 0, 4, columns(1, 2, 3, 4)},
		{"1 1 1 1", 0, 4, columns(1, 1, 1, 1)},
		{"[0, 0, 1, 1]", 0, 4, columns(1, 1, 2, 2)},
		{"0 4 1 3", 0, 4, columns(0, 4, 1, 3)},
		{"2 9 -1 3", 0, 4, columns(2, 9, -1, 3)},
		{"2 4 1", 4, 3, columns(2, 4, 1)},
		{"Solution 3: 3192", 0, 4, columns(3, 1, 9, 2)},
		{"Solution 2: 123", 0, 3, columns(1, 2, 3)},
		{"Answer 2: 123", 0, 3, columns(1, 2, 3)},
		{"#2: 12", 0, 2, columns(1, 2)},
		{"Board 2: a2", 0, 2, cells(1, 1)},
		{"q(1,2) q(2,4) q(3,1) q(4,3) num(5)", 0, 5, columns(2, 4, 1, 3)},
		{"q(1,2) q(2,4) q(3,1) q(4,3)", 5, 5, columns(2, 4, 1, 3)},
		{"[(0, 2), (1, 4), (2, 1), (3, 3)]", 0, 4, cells(0, 2, 1, 4, 2, 1, 3, 3)},
		{"a1,a2,a3,a4", 0, 4, cells(4, 1, 3, 1, 2, 1, 1, 1)},
		{"2,4 1,3", 0, 4, cells(2, 4, 1, 3)},
		{"2 1", 0, 2, columns(2, 1)},
		{`{"solution":[1,2]}`, 0, 2, columns(1, 2)},
		{`{"damen":[1,2]}`, 0, 2, columns(1, 2)},
		{"QQ\n..", 0, 2, cells(1, 1, 1, 2)},
		{"b4 d5", 8, 8, cells(5, 2, 4, 4)},
		{"b4 d5", 0, 5, cells(2, 2, 1, 4)},
		{"a9", 8, 8, cells(0, 1)},
	} {
		want := []notation.Placement{{Line: 1, N: c.side, Queens: c.queens}}
		if got, err := readSolutions(c.text, c.expected); err != nil || !samePlacements(got, want) {
			t.Errorf("%q: got %v, %v; want %v", c.text, got, err, want)
		}
	}
}

func TestWrongListsAreNotTakenForAGrid(t *testing.T) {
	if got, err := readSolutions(lines("1 2 3 4", "1 1 1 1", "2 1 1 1", "0 0 0 0", "2 4 1 3"), 0); err != nil || len(got) != 5 {
		t.Errorf("got %v, %v; want five boards", got, err)
	}
}

func TestSidesMayChangeFromBoardToBoard(t *testing.T) {
	for _, text := range []string{
		lines("n = 1", "1", "n = 2", "n = 3, no solution", "n = 4", "2 4 1 3"),
		lines("n = 1", "1", "n = 3: none", "n = 4: 2 4 1 3"),
		lines(`{"n":1,"solutions":[[1]]}`, `{"n":2,"solutions":[]}`, `{"n":4,"solutions":[[2,4,1,3]]}`),
		lines("Solution: 1", "Board:", "Q", "", "Solution: 2", "2 4 1 3", "Solution: valid"),
	} {
		if got, err := readSolutions(text, 0); err != nil || len(got) != 2 || got[0].N != 1 || got[1].N != 4 {
			t.Errorf("%q: got %v, %v; want sides 1 and 4", text, got, err)
		}
	}
}

func badSolutions() []refusal {
	return []refusal{
		{"\n% none\n", 1, "there is no board"},
		{"[]", 1, "reports that there is no solution"},
		{`{"n":3,"status":"unsat","solution":null}`, 1, "reports that there is no solution"},
		{`{"Call": [{}], "Result": "UNSATISFIABLE"}`, 1, "reports that there is no solution"},
		{"Solving...\nUNSATISFIABLE\n", 2, "reports that there is no solution"},
		{"?- queens(3, Qs).\nfalse.\n", 2, "reports that there is no solution"},
		{"s UNSATISFIABLE\n", 1, "reports that there is no solution"},
		{"n = 8;\n", 1, "a problem, not a solution"},
		{`{"n": 8}`, 1, "a problem, not a solution"},
		{"num(1..4).\nblock(1,2).\n", 1, "a problem, not a solution"},
		{"PK\x03\x04\x14\x00", 1, "an archive"},
		{"2 4 1 3\n3 1 NA NA\n", 2, "cannot read"},
		{"2 4 1 3\nNone,4,None,None\n", 2, "cannot read"},
		{"2 4 1 3\nNext: 3 1 four two\n", 2, "cannot read"},
		{"r1,r2,r3,r4,r5\n2,4,1,3,\n", 2, "the header names 5 columns"},
		{"2,4,1,3,#REF!\n", 1, "cannot read"},
		{"c1,c2,c3,c4\n#N/A,4,1,3\n", 2, "cannot read"},
		{"c1,c2,c3,c4\n2.5,4.0,1.0,3.0\n", 2, "write whole numbers"},
		{"row = [1, 2];\ncol = [2, 1];\n", 1, "a problem, not a solution"},
		{`{"n": 4, "init": [[0, 1]]}`, 1, "a problem's data, not a solution"},
		{"2,4,1,3\n3,1,,\n", 2, "expected a number"},
		{"[-1-2, 2-4, 3-1, 4-3]", 1, "write whole numbers"},
		{"[2, 4, [1], 1, 3]", 1, "the list mixes"},
		{"a(1,2) b(2,4) a(2,4)\n", 1, `"a" or "b" may place the queens`},
		{"[q1 = 2, q2 = 4, q2 = 1, q4 = 3]", 1, "not numbered once each"},
		{`{"a": [2,4,1,3], "b": [3,1,null,2]}`, 1, "write whole numbers"},
		{"1Q2/3Q/Qz3/2Q1\n", 1, "cannot read"},
		{"hello\n", 1, "no board found"},
		{"n = 6\n2 4 1 3\n", 2, "side is 4, but line 1 says n = 6"},
		{"n = 6\n.Q..\n...Q\nQ...\n..Q.\n", 2, "line 1 says n = 6"},
		{"Solution for n = 6: 2 4 1 3\n", 1, "line 1 says n = 6"},
		{"2 4 1 3\nSolution 2: 31y2\n3 1 4 2\n", 2, "cannot read"},
		{"2 4 1 3\n#2: 31y2\n", 2, "cannot read"},
		{"2 4 1 3\nSolution 2 - 3142\n", 2, "cannot read"},
		{"2 4 1 3\nSolution 2 123\n", 2, "cannot read"},
		{"2 4 1 3\nSolution 2: 1234 (valid)\n", 2, "cannot read"},
		{"Answer: 1\n2 4 1 3\nAnswer: 2\n", 3, "has no board"},
		{"Solution 1:\nSolution 2: 2 4 1 3\n", 1, "has no board"},
		{"Solution 1: 1 2 3 4 Solution 2: 2 4 1 3\n", 1, "cannot read"},
		{"2 4 1 3\n[]\n", 2, "an empty list"},
		{"[[]]\n2 4 1 3\n", 1, "an empty list"},
		{`{"solutions":[[2,4,1,3],[]]}`, 1, "an empty list"},
		{`{"n":4,"solutions":[[1],[2,4,1,3]]}`, 1, "line 1 says n = 4"},
		{"hello\n-----\n", 1, "no board found"},
		{"2 4 1 3\n2 4 l 3\n", 2, "cannot read"},
		{"2 4 1 3\n2 4 one 3\n", 2, "cannot read"},
		{"2 4 1 3\nand here is another 3 1 4 2\n", 2, "cannot read"},
		{"2 4 1 3\nand then .Q.. too\n", 2, "cannot read"},
		{"2 4 1 3\nSolution 2: 3 1 x 2\n", 2, "cannot read"},
		{"2 4 1 3\nSolution 2: 1Q2/3Q/Z3/2Q1\n", 2, "cannot read"},
		{"2 4 1 3\nqueen(1,2) queen(2,\n", 2, "cannot read"},
		{"2.0 4.0 1.5 3.0\n", 1, "write whole numbers"},
		{"[2.05, 4, 1, 3]", 1, "write whole numbers"},
		{"#DIV/0!,4,1,3\n", 1, "cannot read"},
		{"[2,4,1,3] or 3 1 4 2\n", 1, "cannot read"},
		{"2 4 1 3\nOOQO\nQOOO\nOOOQ\nOQOO\n", 2, "cannot read"},
		{"2,4,,3\n", 1, "expected a number"},
		{"1 99999999999 2\n", 1, "too large"},
		{"[2, 4,\n1", 2, "cut off"},
		{`{"row": 1, "col": 3}`, 1, "a pair stands alone"},
		{"name,r1,r2,r3,r4,r5,r6\n", 1, "no board follows the column headings"},
		{`[".Q..","...Q","Q...`, 1, "not closed"},
		{`[".Q..","...Q","Q..."]`, 1, "must be square"},
		{`[2,4,1,3] ["0","1","0","0"]`, 1, "put all the rows of a board in one pair of brackets"},
		{`[".Q","..."]`, 1, "the row has 3 cells"},
		{`{"queens":"none"}`, 1, "no board found"},
		{`{"n":8,"solution":[2,4,1,3]}`, 1, "line 1 says n = 8"},
		{`{"solutions":[[2,4,1,3]],"n":8}`, 1, "n is 8, but its board's side is 4"},
		{".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..\n", 1, "ends after row 3"},
		{"0,1,0,\n0,0,0,\n1,0,0,\n0,0,1,\n", 4, "3 columns but more rows"},
		{"[| 0, 1 | 1, 0 | 1, 1 ]", 1, "does not end in |"},
		{"[q2147483648 = 1, q2 = 2]", 1, "names no row"},
		{"(1,2) q(2,4) q(3,1) q(4,3)\n", 1, "mixes pairs with"},
		{".Q..\n...Q\nQ...\n=====\n..Q.\n", 1, "ends after row 3"},
		{"letting n = 8\nletting init = []\n", 1, "a problem, not a solution"},
	}
}

func TestBadSolutionsGetTheirLineAndCause(t *testing.T) {
	for _, r := range badSolutions() {
		_, err := readSolutions(r.text, 0)
		r.check(t, err)
	}
}

// account lists what became of a text: each board, fault and passed-over line, with its label.
func account(text string) string {
	var all []string
	notes := func(n textio.Note) { all = append(all, fmt.Sprint("passed ", n.Line)) }
	for p, err := range notation.ReadBoards(strings.NewReader(text), notation.OneInEachRow, 0, notes) {
		kind := "board"
		if err != nil {
			kind = "error"
		} else if p.Fault != nil {
			kind = "fault"
		}
		all = append(all, strings.TrimSpace(fmt.Sprint(kind, " ", p.Line, " ", p.Label)))
	}
	return strings.Join(all, ", ")
}

func TestEveryLineIsAccountedFor(t *testing.T) {
	const grid = ".Q..\n...Q\nQ...\n..Q.\n"
	for text, want := range map[string]string{
		lines("Red: 2 4 1 3", "Green: gave up", "Blue: 3 1 4 y", "Grey: 1 2 3 4"): "board 1 Red, passed 2, fault 3 Blue, board 4 Grey",
		lines("Red,1,2,3,4", "Green,3,1,,2", "Blue,2,4,1,3"):                      "board 1 Red, fault 2 Green, board 3 Blue",
		lines(",row,col", "0,1,2", "1,2,4", "2,NA,NA", "[2, 4, 1, 3]"):            "fault 2, board 5",
		lines("2 4 1 3", "Conflicts : 5 (Analyzed: 3)", "Count: 92,,,"):           "board 1, passed 2, passed 3",
		lines("1,2,3,4", "2,4,1,3"):                                               "board 1, board 2",
		lines("\t1\t2\t3\t4", "\t2\t4\t1\t3"):                                     "board 1, board 2",
		lines("Red:", "Green:", "a remark", "2 4 1 3", "Blue:"):                   "passed 1, passed 3, board 4 Green, passed 5",
		lines("Answer: 1", "", "Answer: 2", "2 4 1 3"):                            "fault 1 Answer: 1, board 4 Answer: 2",
		lines("[2,4,1", "[3,1,4,2] fine"):                                         "fault 1, board 2, passed 2",
		lines("[[2,4,x,3],", " [3,1,4,2]]"):                                       "fault 1, board 2",
		lines(`{"red": [2,4,1,3],`, `"green": null}`, `{"blue": 1}`):              "board 1 red, passed 2, passed 3",
		".Q..\n..Z.\nQ...\n..Q.\n\n" + grid:                                       "fault 1, board 6",
		".Z..\n...Q\nQ...\n..Q.\nRed:\n" + grid:                                   "fault 1, board 6 Red",
		".Q..\n...Q\n\n" + grid:                                                   "fault 1, board 4",
		"Red: 2 4 1 3\nGreen:\n" + grid:                                           "board 1 Red, board 3 Green",
		"2 4 1 3\n" + grid + "2 4 1 3\n":                                          "board 1, board 6",
		"2 4 1 3\nletting n = 4\n3 1 4 2\n":                                       "board 1, error 0",
	} {
		if got := account(text); got != want {
			t.Errorf("%q: got %s; want %s", text, got, want)
		}
	}
	if got := account(strings.Repeat("1 y 3\n", 1000)); !strings.HasSuffix(got, "fault 100, error 0") {
		t.Errorf("nothing but faults: got %s", got)
	}
}

func TestEverySideOfOurOwnOutputReadsBack(t *testing.T) {
	for n := 1; n <= render.MaxTextN+1; n++ {
		s := make(board.Solution, n)
		var queens []board.Cell
		for row := range s {
			s[row] = (row + 1) % n
			queens = append(queens, board.Cell{Row: row, Col: s[row]})
		}
		picture := render.Picture{Problem: board.Problem{N: n, Queens: queens[:n/2]}, Solution: s, Marked: queens[n/3 : n/2]}
		var text []byte
		var want []notation.Placement
		add := func(more []byte) {
			want = append(want, notation.Placement{Line: 1 + strings.Count(string(text), "\n"), N: n, Queens: queens})
			text = append(text, more...)
		}
		for i := range 2 {
			text = fmt.Appendf(text, "Solution %d\n", i+1)
			add(append(picture.AppendText(nil, i == 1), '\n'))
		}
		text = append(text, "Solution 3\n"...)
		add(render.AppendList(nil, s))
		add(fmt.Appendf(nil, `{"solution":[%s]}`, strings.Join(strings.Fields(string(render.AppendList(nil, s))), ",")))
		if got, err := readSolutions(string(text), 0); err != nil || !samePlacements(got, want) {
			t.Errorf("n = %d: got %v, %v; want %v from\n%s", n, got, err, want, text)
		}
	}
}

func TestDrawnProblemKeepsItsSolutions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(7).Draw(t, "problem")
		p.Queens = slices.DeleteFunc(p.Queens, func(c board.Cell) bool { // a queen hides what she stands on
			rising, falling := p.Diagonals(c)
			return slices.Contains(p.Blocked, c) || slices.Contains(p.Excluded, rising) || slices.Contains(p.Excluded, falling)
		})
		text := render.Picture{Problem: p}.AppendText(nil, rapid.Bool().Draw(t, "color"))
		got, err := readProblem(string(text))
		if err != nil && strings.Contains(err.Error(), "a frame or blocked cells") {
			t.Skip("walled in")
		}
		if err != nil || got.N != p.N || !testkit.SameSolutions(testkit.Solutions(got), testkit.Solutions(p)) {
			t.Fatalf("got %v, %v from\n%s", got, err, text)
		}
	})
}

func TestSolutionsStream(t *testing.T) {
	count := 0
	for _, err := range notation.ReadBoards(endless("", "2 4 1 3\n"), notation.OneInEachRow, 0, nil) {
		if err != nil {
			t.Fatal(err)
		}
		if count++; count == 100_000 {
			return
		}
	}
	t.Errorf("an endless text ended after %d boards", count)
}

func TestLongListsCrossTheBuffer(t *testing.T) {
	const n = 100_000
	s := make(board.Solution, n)
	want := []notation.Placement{{Line: 1, N: n}}
	for row := range s {
		s[row] = (7*row + 3) % n
		want[0].Queens = append(want[0].Queens, board.Cell{Row: row, Col: s[row]})
	}
	list := strings.TrimSpace(string(render.AppendList(nil, s)))
	for _, text := range []string{list, "Solution: " + list, `{"solution":[` + strings.ReplaceAll(list, " ", ",") + "]}"} {
		if got, err := readSolutions(text, 0); err != nil || !samePlacements(got, want) {
			t.Errorf("%.20q: got %d boards, %v", text, len(got), err)
		}
	}
}
