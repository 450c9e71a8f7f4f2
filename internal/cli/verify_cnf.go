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
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/render"
)

// verifyCNF judges whether the models of a formula are the problem's solutions.
func (c *console) verifyCNF(ctx context.Context, path string, problem kind.Problem, format output.Format) error {
	if problem == nil {
		return errors.New("--cnf needs the problem that the formula should state: give -n N or --problem FILE")
	}
	formula, err := readFile(ctx, c, path, func(in io.Reader) (*encode.Formula, error) {
		file, err := catalog.ReadFormula(in)
		if err != nil {
			return nil, err
		}
		c.noteReduced(path, file.Traits())
		return plainlyNumbered(ctx, file, problem.Traits().N)
	})
	if err != nil {
		return err
	}
	v, err := grace.Wait(ctx, grace.ForEngine, func() (engine.Verdict, error) {
		return engine.Audit(ctx, problem, formula)
	})
	switch {
	case err != nil:
	case format == output.JSON:
		err = json.NewEncoder(c.stdout).Encode(newAuditLine(v, problem.Traits().Form))
	case v.IsWrong():
		drawing := witness(v, problem).AppendText(nil, c.colors(c.stdout))
		err = c.print(string(drawing) + "The formula " + auditFault(v) + ".\n")
	}
	switch {
	case err != nil:
		return err
	case v.IsWrong():
		c.summarize(bad, "The formula is wrong: its models are not the solutions.")
		return exitNo
	case v.SampledModels:
		return exitError{exitUndecided, fmt.Errorf("undecided: the models and the solutions are too many to try; "+
			"no fault is among the first %d of each, so judge the same encoding on a smaller board", v.Tried)}
	case v.SampledSolutions:
		return exitError{exitUndecided,
			fmt.Errorf("undecided: every model is a solution, but the solutions are too many to try; "+
				"a sample of %d was tried and each is a model, so judge the same encoding on a smaller board", v.Tried)}
	case v.All:
		c.summarize(good, fmt.Sprintf("The formula is right: every model is a solution, "+
			"and every solution is a model (%d tried).", v.Tried))
	default:
		c.summarize(good, "The formula is right: every model is a solution, and no solution breaks a constraint.")
	}
	return nil
}

// plainlyNumbered refuses an export whose comments give another numbering.
func plainlyNumbered(ctx context.Context, file kind.Problem, n int) (*encode.Formula, error) {
	m, err := file.Model(ctx, kind.ModelOptions{})
	if err != nil {
		return nil, err
	}
	if file.Traits().File.Names != nil {
		return nil, errors.New("its variables have names, which do not tell their cells: call cell r,c xV, " +
			"with V = (r-1)·n + c")
	}
	if m.Cells != nil {
		if side := file.Traits().N; side != n {
			return nil, fmt.Errorf("its comments describe a board of side %d, not %d", side, n)
		}
		if last, _ := m.Cells.Var(board.Cell{Row: n - 1, Col: n - 1}); int64(last) != int64(n)*int64(n) {
			return nil, errors.New("it has variables only for the open cells: export it without --presolve")
		}
	}
	return m.Formula, nil
}

// witness draws the queens of the board alone, since a given may be what it lacks.
func witness(v engine.Verdict, p kind.Problem) (picture render.Picture) {
	if v.Lost != nil {
		picture = p.Picture(*v.Lost)
	} else {
		picture = p.Picture(*v.Extra)
	}
	picture.Problem.Queens, picture.Marked = nil, kind.CellsAtFault(v.Fault)
	return picture
}

func auditFault(v engine.Verdict) string {
	if v.Lost != nil {
		return "loses this solution"
	}
	return "allows this board, but " + v.Fault.Error()
}

// An auditLine is what --format json prints.
type auditLine struct {
	Status   string   `json:"status"`
	Fault    *string  `json:"fault"`
	Queens   [][2]int `json:"queens,omitzero"`   // of a board that is no list of columns, or that the rules forbid
	Black    [][2]int `json:"black,omitzero"`    // if the others are white
	Solution []int    `json:"solution,omitzero"` // that the formula loses
	Tried    int      `json:"tried"`
	Sampled  bool     `json:"sampled"`
}

func newAuditLine(v engine.Verdict, form notation.Form) auditLine {
	line := auditLine{Status: "valid", Tried: v.Tried, Sampled: v.IsUndecided()}
	shown := v.Extra
	switch {
	case v.IsUndecided():
		line.Status = "unknown"
		return line
	case !v.IsWrong():
		return line
	case v.Lost != nil:
		shown = v.Lost
	}
	line.Status, line.Fault = "invalid", new("it "+auditFault(v))
	if v.Lost != nil && v.Lost.Solution != nil {
		for _, col := range v.Lost.Solution {
			line.Solution = append(line.Solution, col+1)
		}
		return line
	}
	if line.Queens = output.Pairs(shown.Position().Queens); form == notation.TwoArmies {
		line.Black = output.Pairs(shown.Black)
	}
	return line
}
