package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/engine/grace"
	"github.com/nqsat/nqsat/internal/kind/queens/audit"
	"github.com/nqsat/nqsat/internal/render"
)

// verifyCNF judges whether the models of a formula are the problem's solutions.
func (c *console) verifyCNF(ctx context.Context, path string, problem engine.Problem, boards []string, format output.Format) error {
	queens, isQueens := problem.(engine.Queens)
	switch {
	case len(boards) > 0:
		return errors.New("--cnf judges a formula, and takes no file of boards")
	case problem == nil:
		return errors.New("--cnf needs the problem that the formula should state: give -n N or --problem FILE")
	case !isQueens:
		return errors.New("--cnf judges only formulas of n-queens, and --problem must be such a board")
	}
	file, err := readFile(ctx, c, path, func(in io.Reader) (*encode.Formula, error) { return readPlainlyNumbered(in, queens.N) })
	if err != nil {
		return err
	}
	v, err := grace.Wait(ctx, grace.ForEngine, func() (audit.Verdict, error) { return audit.Check(ctx, file, queens.Problem) })
	if err != nil {
		return err
	}
	if format == output.JSON {
		err = json.NewEncoder(c.stdout).Encode(newAuditLine(v))
	} else if !v.Right() {
		err = c.print(string(witness(v, queens.Problem).AppendText(nil, c.colors(c.stdout))) + "The formula " + auditFault(v) + ".\n")
	}
	switch {
	case err != nil:
		return err
	case !v.Right():
		c.summarize(bad, "The formula is wrong: its models are not the solutions.")
		return exitNo
	case v.Sampled:
		c.summarize(good, fmt.Sprintf("Every model is a solution. The solutions are too many to try: a sample of %d was tried, and each is a model.", v.Tried))
	case v.All:
		c.summarize(good, fmt.Sprintf("The formula is right: every model is a solution, and every solution is a model (%d tried).", v.Tried))
	default:
		c.summarize(good, "The formula is right: every model is a solution, and no solution breaks a clause.")
	}
	return nil
}

// readPlainlyNumbered refuses an export whose comments give another numbering.
func readPlainlyNumbered(in io.Reader, n int) (*encode.Formula, error) {
	file, err := encode.Read(in, "")
	if err != nil {
		return nil, err
	}
	if b := file.Board; b != nil {
		if side := b.Problem().N; side != n {
			return nil, fmt.Errorf("its comments describe a board of side %d, not %d", side, n)
		}
		if last, _ := b.Var(board.Cell{Row: n - 1, Col: n - 1}); int64(last) != int64(n)*int64(n) {
			return nil, errors.New("it has variables only for the open cells: export it without --presolve")
		}
	}
	return file.Formula, nil
}

func witness(v audit.Verdict, p board.Problem) render.Picture {
	return render.Picture{Problem: board.Problem{N: p.N, Blocked: p.Blocked, Excluded: p.Excluded}, Queens: v.Extra, Solution: v.Lost, Marked: v.Marked()}
}

func auditFault(v audit.Verdict) string {
	if v.Lost != nil {
		return "loses this solution"
	}
	return "allows this board, but " + v.Fault.Error()
}

// An auditLine is what --format json prints.
type auditLine struct {
	Status   string   `json:"status"`
	Fault    *string  `json:"fault"`
	Queens   [][2]int `json:"queens,omitzero"`   // of a board that the rules forbid
	Solution []int    `json:"solution,omitzero"` // that the formula loses
	Tried    int      `json:"tried"`
	Sampled  bool     `json:"sampled"`
}

func newAuditLine(v audit.Verdict) auditLine {
	line := auditLine{Status: "valid", Tried: v.Tried, Sampled: v.Sampled && v.Right()}
	if !v.Right() {
		line.Status, line.Fault = "invalid", new("it "+auditFault(v))
	}
	if v.Fault != nil {
		line.Queens = [][2]int{}
	}
	for _, q := range v.Extra {
		line.Queens = append(line.Queens, [2]int{q.Row + 1, q.Col + 1})
	}
	for _, col := range v.Lost {
		line.Solution = append(line.Solution, col+1)
	}
	return line
}
