package queens

import (
	"context"
	"errors"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/sat/normal"
	"github.com/nqsat/nqsat/satsolve"
)

// A rule is a family of queries, each of which asks for a model that breaks it.
type rule int

const (
	rowsFilled rule = iota // every row has a queen
	colsSingle             // no column has two
	colsFilled
	rowsSingle
	others // no diagonal has two, the givens stand, and the forbidden cells are empty
	rules
)

// conflictsPerQuery keeps a hard query from holding up the others.
const conflictsPerQuery = 200

// A query is refuted if the formula has no model with so many of the literals true.
type query struct {
	least    int
	lits     []encode.Lit
	selector encode.Lit // switches the query on; 0 until it is first asked
}

// FindExtra implements [kind.Auditor]. It states the rules afresh.
//
// If every row has a queen and no column has two, counting shows that no row has
// two and every column has one. Many encodings rely on that, and a SAT solver
// would need exponential time to see it. So the queries take turns, and it is
// enough to refute those two rules, or the same two with rows and columns swapped.
func (p Problem) FindExtra(ctx context.Context, formula *encode.Formula) (*kind.Answer, error) {
	open, f := p.queries(), formula.Clone()
	e := extraSearch{formula: f, session: satsolve.Solver{MaxConflicts: conflictsPerQuery}.NewSession(f)}
	holds := func(r rule) bool { return len(open[r]) == 0 }
	isPermutation := func() bool {
		return holds(rowsFilled) && holds(colsSingle) || holds(colsFilled) && holds(rowsSingle)
	}
	for !holds(others) || !isPermutation() {
		for r := range rules {
			if r != others && isPermutation() {
				continue
			}
			var m satsolve.Model
			var found bool
			var err error
			if open[r], m, found, err = e.ask(ctx, open[r]); err != nil {
				return nil, err
			}
			if found {
				return new(p.Traits().ReadPlain(m)), nil
			}
		}
	}
	return nil, nil
}

// queries lists, by rule, each way to break it.
func (p Problem) queries() (queries [rules][]*query) {
	cells := kind.PlainNumbering(p.N)
	lit := func(c board.Cell) encode.Lit {
		v, _ := cells.Var(c)
		return v
	}
	rows, cols, diagonals := make([][]encode.Lit, p.N), make([][]encode.Lit, p.N), make([][]encode.Lit, 4*p.N)
	index := func(d board.Diagonal) int {
		if d.Rising {
			return d.Index + 2*p.N
		}
		return d.Index
	}
	for v := range encode.Lit(p.N * p.N) {
		c, _ := cells.Cell(v + 1)
		rising, falling := p.Diagonals(c)
		for _, line := range []*[]encode.Lit{&rows[c.Row], &cols[c.Col], &diagonals[index(rising)],
			&diagonals[index(falling)]} {
			*line = append(*line, v+1)
		}
	}
	add := func(r rule, least int, lits []encode.Lit) {
		if len(lits) >= least {
			queries[r] = append(queries[r], &query{least: least, lits: lits})
		}
	}
	for i := range p.N {
		add(rowsFilled, p.N, normal.AppendNegated(nil, rows[i]))
		add(colsFilled, p.N, normal.AppendNegated(nil, cols[i]))
		add(rowsSingle, 2, rows[i])
		add(colsSingle, 2, cols[i])
	}
	for _, line := range diagonals {
		add(others, 2, line)
	}
	var misplaced []encode.Lit
	for _, c := range p.Queens {
		misplaced = append(misplaced, -lit(c))
	}
	for _, c := range p.Blocked {
		misplaced = append(misplaced, lit(c))
	}
	for _, d := range p.Excluded {
		misplaced = append(misplaced, diagonals[index(d)]...)
	}
	add(others, 1, misplaced)
	return queries
}

// An extraSearch puts all queries to one session, so each gains from what the others learnt.
type extraSearch struct {
	formula   *encode.Formula
	session   *satsolve.Session
	selectors []encode.Lit
}

// ask puts the queries in turn, until one has a model or proves hard. It returns
// those that are not refuted, with the hard one last.
func (e *extraSearch) ask(
	ctx context.Context, queries []*query,
) (open []*query, m satsolve.Model, found bool, err error) {
	for i, q := range queries {
		if q.selector == 0 {
			q.selector = e.formula.NewVar()
			e.formula.If(q.selector, func() { e.formula.AtLeast(q.least, q.lits...) })
			e.selectors = append(e.selectors, q.selector)
		}
		assumptions := normal.AppendNegated(nil, e.selectors)
		assumptions[slices.Index(e.selectors, q.selector)] = q.selector
		m, found, err = e.session.Solve(ctx, assumptions...)
		if errors.Is(err, satsolve.ErrConflictLimit) {
			return append(queries[i+1:], q), nil, false, nil
		}
		if found || err != nil {
			return nil, m, found, err
		}
	}
	return nil, nil, false, nil
}
