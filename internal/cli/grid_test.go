package cli_test

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/kind"
)

// Six queens have four solutions, and three have none.
func TestEveryEngineGoalAndFormat(t *testing.T) {
	for _, name := range kind.Engines() {
		for _, goal := range []string{"--first", "--all", "--count"} {
			for _, format := range output.Formats() {
				t.Run(string(name)+goal+"-"+string(format), func(t *testing.T) {
					args := []string{"--engine", string(name), goal, "--format", string(format)}
					six, three := nqsat("", append(args, "-n", "6")...), nqsat("", append(args, "-n", "3")...)
					if goal == "--count" && format == output.SVG || goal != "--first" && !name.Can().Lists {
						if six.expect(t, 2); six.stdout != "" || !strings.Contains(six.stderr, ": use ") {
							t.Errorf("the refusal gives no way out: %+v", six)
						}
						return
					}
					checkSolvable(t, six, goal, format)
					checkUnsolvable(t, three, goal, format, name)
				})
			}
		}
	}
}

func checkSolvable(t *testing.T, got outcome, goal string, format output.Format) {
	if format == output.Competition {
		got.expect(t, 10)
	} else {
		got.expect(t, 0)
	}
	if goal == "--count" {
		want := map[output.Format]string{output.JSON: `"count":"4"`, output.Competition: "exact arb int 4\n"}[format]
		if want == "" && got.stdout != "4\n" || !strings.Contains(got.stdout, want) {
			t.Errorf("the count is %q", got.stdout)
		}
		return
	}
	switch format {
	case output.SVG:
		got.stdout = queensDrawn(t, got.stdout)
	case output.Competition:
		got = nqsat(got.stdout, "decode", "-n", "6").expect(t, 0)
	}
	want := map[string]string{"--first": "The board is valid", "--all": "All 4 boards are valid"}[goal]
	if verdict := nqsat(got.stdout, "verify", "-n", "6").expect(t, 0); !strings.HasPrefix(verdict.stderr, want) {
		t.Errorf("verify says %s", verdict.stderr)
	}
}

// queensDrawn returns a line for each board of a picture or a sheet, with the
// column of each queen from the top down.
func queensDrawn(t *testing.T, svg string) (list string) {
	const cellSize = 40
	type drawing struct {
		Uses []struct {
			Shape string `xml:"href,attr"`
			X     int    `xml:"x,attr"`
			Y     int    `xml:"y,attr"`
		} `xml:"use"`
	}
	var picture struct {
		drawing
		Sheet []drawing `xml:"g>g"`
	}
	if err := xml.Unmarshal([]byte(svg), &picture); err != nil {
		t.Fatal(err)
	}
	for _, board := range append(picture.Sheet, picture.drawing) {
		for row, use := range board.Uses {
			if use.Shape != "#found" || use.Y != row*cellSize {
				t.Fatalf("row %d has %+v", row+1, use)
			}
			list += fmt.Sprint(use.X/cellSize+1, " ")
		}
		list += "\n"
	}
	return list
}

func TestASheetHoldsUpTo100Boards(t *testing.T) {
	got := nqsat("", "-n", "9", "--all", "--format", "svg").expect(t, 0)
	if !strings.Contains(got.stdout, "<title>The first 100 solutions</title>") || !strings.Contains(got.stderr, "stopped at the limit") {
		t.Errorf("nothing says that there are more: %s", got.stderr)
	}
	if verdict := nqsat(queensDrawn(t, got.stdout), "verify", "-n", "9").expect(t, 0); !strings.HasPrefix(verdict.stderr, "All 100 boards") {
		t.Errorf("verify says %s", verdict.stderr)
	}
	nqsat("", "-n", "9", "--all", "--limit", "101", "--format", "svg").expect(t, 2)
	models := nqsat("", "-n", "9", "--all", "--format", "competition").expect(t, 10).stdout
	if got := nqsat(models, "decode", "-n", "9", "--format", "svg").expect(t, 2); got.stdout != "" || !strings.Contains(got.stderr, "at most 100") {
		t.Errorf("decode says %+v", got)
	}
}

func checkUnsolvable(t *testing.T, got outcome, goal string, format output.Format, name kind.Engine) {
	switch {
	case name == "local" && strings.Contains(got.stderr, "undecided"):
		return
	case format == output.Competition:
		got.expect(t, 20)
	case goal == "--count":
		got.expect(t, 0)
	default:
		got.expect(t, 1)
	}
	if !strings.HasPrefix(got.stderr, "No solution exists") {
		t.Errorf("the summary is %s", got.stderr)
	}
}
