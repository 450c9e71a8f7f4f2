package regions

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/testkit"
)

func TestEveryWayToWriteABoard(t *testing.T) {
	want := []int{1, 0, 0, 0, 1, 1, 2, 0, 1, 3, 2, 2, 3, 3, 3, 2}
	for _, text := range []string{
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
	} {
		forms := testkit.Retyped(text)
		if strings.Contains(text, "sea green") || text[0] == '{' {
			delete(forms, "tabs") // it would put one inside a label
		}
		forms["as it is"] = text
		for name, form := range forms {
			if p, err := Read(strings.NewReader(form)); err != nil || p.N != 4 || !slices.Equal(p.Regions, want) {
				t.Errorf("%q, %s: got %v, %v", text, name, p.Regions, err)
			}
		}
	}
}

func TestCaseTellsRegionsApartWhereItMust(t *testing.T) {
	if p, err := Read(strings.NewReader("aA\nAA")); err != nil || !slices.Equal(p.Regions, []int{1, 0, 0, 0}) {
		t.Errorf("got %v, %v", p.Regions, err)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"\n# nothing\n":                      "there is no board",
		"AAB\nAB\nCCC\n":                     `line 2: the board is not square: the row "A B" has length 2, but others have 3`,
		"AAB\nCBB\n":                         "not square: its height is 2, but its width is 3",
		"AAAB":                               "not square: its height is 1, but its width is 4",
		"Level 12\nAAB\nABB\nCCC\n":          `line 1: the board is not square: the row "Level 12" has length 2, but others have 3; if it is a title`,
		"A,A,B\nA,,B\nC,C,C\n":               "line 2: the board is not square",
		"AAB\nABB\nAAA\n":                    `a board of side 3 needs 3 regions, but this has 2: "A B"`,
		"AAB\nABB\nCC\x1b\n":                 "needs 3 regions, but this has 4",
		"[[1,2],\n[1,2,2],\n[3,3,3]]":        "line 1: the board is not square",
		"{\"a\":\n[[1,1,2],\n[1],[3,3,3]]}":  "line 3: the board is not square",
		"[[1,2],[1,2]":                       "cut off",
		`{"regions":["AB","AB"],"given":[]}`: "has 2 lists",
		`{"regions":["AB","AB"]`:             "not one JSON object",
	} {
		_, err := Read(strings.NewReader(text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
			continue
		}
		testkit.CheckPrintable(t, err)
	}
	if _, err := Read(testkit.Endless("", "AB\n")); !errors.Is(err, board.ErrTooLarge) {
		t.Errorf("endless text: got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"AB\nAB", "[[1,2],[1,2]]", `{"r":["AB","AB"]}`, "A", "#"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Read(strings.NewReader(text))
		if err != nil {
			testkit.CheckPrintable(t, err)
		} else if p.Validate() != nil || slices.Max(p.Regions) != p.N-1 {
			t.Errorf("got %+v", p)
		}
	})
}
