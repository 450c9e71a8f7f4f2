package notation_test

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation"
)

// A sample is a text and the problem that it states.
type sample struct {
	name, text string
	want       board.Problem
	hidesCuts  bool // the format cannot show every cut
}

// cells takes rows and columns from 1.
func cells(numbers ...int) []board.Cell {
	var list []board.Cell
	for pair := range slices.Chunk(numbers, 2) {
		list = append(list, board.Cell{Row: pair[0] - 1, Col: pair[1] - 1})
	}
	return list
}

// columns takes the column of each row from 1.
func columns(cols ...int) []board.Cell {
	var list []board.Cell
	for row, col := range cols {
		list = append(list, board.Cell{Row: row, Col: col - 1})
	}
	return list
}

func lines(each ...string) string { return strings.Join(each, "\n") + "\n" }

// nauckGrid draws b4 and d5, which no flip or turn leaves in place.
func nauckGrid(queen, empty, gap string) string {
	var rows []string
	for row := range 8 {
		line := slices.Repeat([]string{empty}, 8)
		if col, ok := map[int]int{3: 3, 4: 1}[row]; ok {
			line[col] = queen
		}
		rows = append(rows, strings.Join(line, gap))
	}
	return lines(rows...)
}

func dataSamples() []sample {
	nauck := board.Problem{N: 8, Queens: cells(5, 2, 4, 4)}
	blocked := board.Problem{N: 12, Blocked: cells(1, 2, 12, 1, 1, 2)}
	diagonals := board.Problem{N: 10, Excluded: []board.Diagonal{{Rising: true, Index: 18}, {Index: 0}, {Rising: true, Index: 18}}}
	nums := "num(1). num(2). num(3). num(4). num(5). num(6).\nnum(7).num(8).num(9).num(10).num(12).num(11).\n"
	blocks := "block(1,2).\nblock(12, 1). % corner\nblock(1,2).\n"
	return []sample{
		{name: "completion", text: "letting n =  8\nletting init =  [[4, 1], [3, 3]]\n", want: nauck},
		{name: "completion with no queen", text: "letting n = 10\nletting init = []\n", want: board.Problem{N: 10}},
		{name: "Essence'", text: "language ESSENCE' 1.0\n$ Nauck\nletting n be 8 $ side\nletting init be [[4,1],[3,3]]\n", want: nauck},
		{name: "Conjure", text: "language Essence 1.3\nletting n be 8\nletting init be\n [[4, 1; int(1..2)],\n [3, 3; int(1..2)]; int(1..2)]\n", want: nauck},
		{name: "blocked", text: "letting n = 12\nletting blocks = [[1,2],\n[12,1],\n[1,2],\n]\n", want: blocked},
		{name: "n last", text: "letting blocks = [[1,2],[2,1]]\nletting n = 25\n", want: board.Problem{N: 25, Blocked: cells(1, 2, 2, 1)}},
		{name: "diagonals", text: "n =  10\nnumdiags =  3\ndiags =  [[18, 1], [0, 0], [18, 1]]\n", want: diagonals},
		{name: "MiniZinc", text: "% data\nn = 12; m = 3; row = [1,12,1]; /* and\n */ col = [2,1,2];\n", want: blocked},
		{name: "MiniZinc, side alone", text: "n = 6; % queens\n", want: board.Problem{N: 6}},
		{name: "MiniZinc JSON", text: lines(`{`, ` "n": 12, "row": [1,12,1],`, ` "col" : [2,1,2]`, `}`), want: blocked},
		{name: "MiniZinc JSON, side alone", text: lines(`{"n": 6}`), want: board.Problem{N: 6}},
		{name: "ASP num", text: nums + blocks, want: blocked, hidesCuts: true},
		{name: "ASP range", text: "%* block(3,3).\nblock(4,4). *%\nnum(1..12).\n" + blocks, want: blocked, hidesCuts: true},
		{name: "ASP directives", want: blocked, hidesCuts: true, text: lines(
			"#program base.", "#const n=12. #const one = 1.", "#include the corners", "num(1..n). #defined block/2.", "#show. block(one,2).",
			"#show q(X) :", " X = 1..n. block(n,1).", "block(1,2). #show queen/2.")},
		{name: "ASP board", text: blocks + "board(12).\n", want: blocked},
	}
}

func boardSamples() []sample {
	nauck := board.Problem{N: 8, Queens: cells(4, 4, 5, 2)}
	small := board.Problem{N: 4, Queens: cells(1, 2, 4, 1)}
	withBlocks := board.Problem{N: 4, Queens: cells(1, 2), Blocked: cells(2, 1, 2, 3, 4, 4)}
	whole := board.Problem{N: 8, Queens: columns(5, 1, 8, 4, 2, 7, 3, 6)}
	samples := []sample{
		{name: "blocks", text: lines(".Q..", "#.#.", "....", "...#"), want: withBlocks},
		{name: "spaced blocks", text: lines("# a comment", ". Q . . # given", "# . # .", ". . . . // free", ". . . #"), want: withBlocks},
		{name: "slashes", want: board.Problem{N: 4, Blocked: cells(1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 1, 4, 2)},
			text: lines("//------------------", "//a comment", "//..", ".//.//two", "..// // 2", "//", "//..")},
		{name: "blocked column under a side", text: lines("n = 2;", "#Q", "#."), hidesCuts: true,
			want: board.Problem{N: 2, Queens: cells(1, 2), Blocked: cells(1, 1, 2, 1)}},
		{name: "row of slashes", text: lines("///", ".Q.", "..."), want: board.Problem{N: 3, Queens: cells(2, 2), Blocked: cells(1, 1, 1, 2, 1, 3)}},
		{name: "blocked row", text: lines("###", ".Q.", "..."), want: board.Problem{N: 3, Queens: cells(2, 2), Blocked: cells(1, 1, 1, 2, 1, 3)}},
		{name: "empty dashes", text: lines("---", "---", "---"), want: board.Problem{N: 3}},
		{name: "one cell", text: "Q\n", want: board.Problem{N: 1, Queens: cells(1, 1)}},
		{name: "ruled dots", text: lines("----", ".Q..", "....", "....", "Q...", "----"), want: small},
		{name: "ruled dashes", text: lines("=====", "-Q--", "----", "----", "Q---", "====="), want: small},
		{name: "dashes among dots", text: lines(".Q..", "----", "....", "Q..."), want: small},
		{name: "side line", text: lines("N = 4", ".Q..", "....", "....", "Q..."), want: small},
		{name: "chess coordinates", text: lines("  a b c d", "4 . Q . . 4", "3 . . . . 3", "2 . . . . 2", "1 Q . . . 1", "  a b c d"), want: small},
		{name: "numbers from 0", text: lines("   0 1 2 3", "0: . Q . .", "1: . . . .", "2: . . . .", "3: Q . . ."), want: small},
		{name: "numbered digits", text: lines("1 0 1 0 0", "2 0 0 0 0", "3 0 0 0 0", "4 1 0 0 0"), want: small},
		{name: "first cell 1", text: lines("1 . .", ". . .", ". 1 ."), want: board.Problem{N: 3, Queens: cells(1, 1, 3, 2)}},
		{name: "frame", text: lines("+---------+", "| . Q . . |", "| . . . . |", "| . . . . |", "| Q . . . |", "+---------+"), want: small},
		{name: "lattice", want: small, text: lines(
			"  +---+---+---+---+", "4 |   | Q |   |   |", "  +---+---+---+---+", "3 |   |   |   |   |", "  +---+---+---+---+",
			"2 |   |   |   |   |", "  +---+---+---+---+", "1 | Q |   |   |   |", "  +---+---+---+---+", "    a   b   c   d")},
		{name: "box drawing", want: small, text: lines(
			"┌─┬─┬─┬─┐", "│ │♛│ │ │", "├─┼─┼─┼─┤", "│ │ │ │ │", "│ │ │ │ │", "│♛│ │ │ │", "└─┴─┴─┴─┘")},
		{name: "underscores", text: lines(" _ _ _ _", "|_|Q|_|_|", "|_|_|_|_|", "|_|_|_|_|", "|Q|_|_|_|"), want: small},
		{name: "Markdown", want: small, text: lines(
			"|   | 1 | 2 | 3 | 4 |", "|---|---|---|---|---|", "| 1 |   | Q |   |   |", "| 2 |   |   |   |   |", "| 3 |   |   |   |   |", "| 4 | Q |   |   |   |")},
		{name: "boxes", text: lines("[ ][Q][ ][ ]", "[ ][ ][ ][ ]", "[ ][ ][ ][ ]", "[Q][ ][ ][ ]"), want: small},
		{name: "Python rows", text: lines("[0, 1, 0, 0]", "[0, 0, 0, 0]", "[0, 0, 0, 0]", "[1, 0, 0, 0]"), want: small},
		{name: "Python cells", text: lines("['.', 'Q', '.', '.']", "['.', '.', '.', '.']", "['.', '.', '.', '.']", "['Q', '.', '.', '.']"), want: small},
		{name: "NumPy", text: lines("[[0 1 0 0]", " [0 0 0 0]", " [0 0 0 0]", " [1 0 0 0]]"), want: small},
		{name: "NumPy floats", text: lines("[[0. 1. 0. 0.]", " [0. 0. 0. 0.]", " [0. 0. 0. 0.]", " [1.0 0.0 0.0 0.0]]"), want: small},
		{name: "decimal points", text: lines("0.0 1.0 0.0 0.0", "0. 0. 0. 0.", "0 0 0 0", "1.00 0 0 0"), want: small},
		{name: "side above", text: lines("4", ".Q..", "....", "....", "Q..."), want: small},
		{name: "fenced", text: lines("```text", ".Q..", "....", "....", "Q...", "```"), want: small},
		{name: "spreadsheet", text: lines("My board,,,", ",,,", "0,Q,0,0", "0,0,0,0", "0,0,0,0", "Q,0,0,0", ",,,"), want: small},
		{name: "empty fields", text: lines(",Q,,", ",,,", ",,,", "Q,,,"), want: small},
		{name: "empty fields and blocks", text: lines(";Q;;", "#;;#;", ";;;", ";;;#"), want: withBlocks, hidesCuts: true},
		{name: "empty fields, one queen", text: lines(",,", ",x,", ",,"), want: board.Problem{N: 3, Queens: cells(2, 2)}},
		{name: "empty fields, full corner", text: lines("Q,#,", "#,#,", ",,"), want: board.Problem{N: 3, Queens: cells(1, 1), Blocked: cells(1, 2, 2, 1, 2, 2)}},
		{name: "empty fields among dots", text: lines(".,Q,,.", ".,.,.,.", ".,,,", "Q,.,.,."), want: small},
		{name: "empty fields with coordinates", text: lines(`"","a","b","c","d"`, `4,"","Q","",""`, "3,,,,", "2,,,,", "1,Q,,,"), want: small},
		{name: "empty fields with an index", text: lines("1,,1,,", "2,,,,", "3,,,,", "4,1,,,"), want: small},
		{name: "empty fields under numbers", text: lines("1;2;3;4", ";Q;;", ";;;", ";;;", "Q;;;"), want: small},
		{name: "named columns", text: lines("V1,V2,V3,V4", "0,1,0,0", "0,0,0,0", "0,0,0,0", "1,0,0,0"), want: small},
		{name: "side with a colon", text: lines("n: 4", ".Q..", "....", "....", "Q..."), want: small},
		{name: "one square", text: "Queen: d5\n", want: board.Problem{N: 8, Queens: cells(4, 4)}, hidesCuts: true},
		{name: "pairs that reach n", text: "n = 4\nGiven: [(1, 2), (4, 1)]\n", want: small},
		{name: "pairs that hold 0", text: "n = 4\n[[0, 1], [3, 0]]\n", want: small},
		{name: "whole pairs", text: "[[1,5],[2,1],[3,8],[4,4],[5,2],[6,7],[7,3],[8,6]]\n", want: whole},
		{name: "LeetCode", text: lines(`[[".Q..","....","....","Q..."]]`), want: small},
		{name: "strings", text: lines(`[`, ` ".Q..",`, ` "....",`, ` "....",`, ` "\u265b..."`, `]`), want: small},
		{name: "string cells", text: lines(`[[".","Q",".","."],[".",".",".","."],[" "," "," "," "],["Q",".",".","."]]`), want: small},
		{name: "FEN", text: "8/8/8/3Q4/1Q6/8/8/8 w - - 0 1\n", want: nauck},
		{name: "wide FEN", text: "Q9/10/10/10/10/10/10/10/9q/10\n", want: board.Problem{N: 10, Queens: cells(1, 1, 9, 10)}},
		{name: "squares", text: "d5 b4\n", want: nauck, hidesCuts: true},
		{name: "squares with signs", text: "Queens: Qd5, ♛b4\n", want: nauck, hidesCuts: true},
		{name: "squares with a side", text: "n = 4\nb4 a1\n", want: small, hidesCuts: true},
		{name: "squares with a side in the label", text: "Puzzle, n = 4: b4 a1\n", want: small, hidesCuts: true},
		{name: "list", text: "5 1 8 4 2 7 3 6\n", want: whole},
		{name: "list from 0", text: "[4, 0, 7, 3, 1, 6, 2, 5]\n", want: whole},
		{name: "tuple", text: "(5, 1, 8, 4, 2, 7, 3, 6)\n", want: whole},
		{name: "digits", text: "51842736\n", want: whole},
		{name: "digits from 0", text: "40731625\n", want: whole},
		{name: "JSON", text: `{"n":8,"status":"sat","checked_by":["a"],"seconds":1e-3,"x":{"y":null},"solution":[5,1,8,4,2,7,3,6]}` + "\n", want: whole},
	}
	for _, pair := range []string{"Q .", "q -", "♛ ·", "♕ _", "👑 .", "* .", "* -", "1 0", "1 .", "Q 0", "X .", "X -", "x _", "Q X", "Q *"} {
		queen, empty, _ := strings.Cut(pair, " ")
		for _, gap := range []string{"", " ", ","} {
			samples = append(samples, sample{name: "grid " + queen + gap + empty, text: nauckGrid(queen, empty, gap), want: nauck})
		}
	}
	return samples
}

func allSamples() []sample { return append(dataSamples(), boardSamples()...) }

func sameProblem(a, b board.Problem) bool {
	return a.N == b.N && slices.Equal(a.Queens, b.Queens) && slices.Equal(a.Blocked, b.Blocked) && slices.Equal(a.Excluded, b.Excluded)
}

func readProblem(text string) (board.Problem, error) {
	return notation.ReadProblem(strings.NewReader(text), nil)
}

func readSolutions(text string, n int) (all []notation.Placement, err error) {
	for placement, err := range notation.ReadBoards(strings.NewReader(text), notation.OneInEachRow, n, nil) {
		if err := cmp.Or(err, placement.Fault); err != nil {
			return all, err
		}
		all = append(all, placement)
	}
	return all, nil
}
