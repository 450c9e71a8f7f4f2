package satsolve_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/solverout"
	"github.com/nqsat/nqsat/internal/sat/varmap"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/satsolve"
	"github.com/nqsat/nqsat/verify"
)

// forEachOptimizer runs a test with each of Debian's solvers, in each format with an objective that it reads.
func forEachOptimizer(t *testing.T, test func(t *testing.T, s satsolve.Solver, isJava bool)) {
	for _, c := range []struct {
		program string
		format  encode.Format
	}{{"clasp", encode.OPB}, {"clasp", encode.WCNF}, {"minisat+", encode.OPB24}, {"sat4j", encode.OPB}, {"sat4j", encode.WCNF}} {
		t.Run(fmt.Sprint(c.format, "=", c.program), func(t *testing.T) {
			if c.program == "sat4j" {
				testkit.Slow(t)
			}
			test(t, satsolve.Solver{Command: []string{testkit.Program(t, c.program)}, Format: c.format}, c.program == "sat4j")
		})
	}
}

func TestExportsRoundTripThroughPseudoBooleanSolvers(t *testing.T) {
	for name, command := range map[string][]string{
		"clasp": {"clasp"}, "minisat+": {"minisat+"}, "sat4j": {"java", "-jar", "/usr/share/java/org.ow2.sat4j.pb.jar"},
	} {
		t.Run(name, func(t *testing.T) {
			if name == "sat4j" {
				testkit.Slow(t)
				testkit.Installed(t, command[2])
			}
			for n := 4; n <= 10; n++ {
				if err := roundTrip(t, board.Problem{N: n}, command); err != nil {
					t.Errorf("n = %d: %v", n, err)
				}
			}
		})
	}
}

// roundTrip does what a user does with export, a solver and decode.
func roundTrip(t *testing.T, p board.Problem, command []string) error {
	b, err := encode.Queens(p)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	path := filepath.Join(t.TempDir(), "queens.opb")
	if err := errors.Join(b.Write(&text, encode.WriteOptions{Format: encode.OPB}), os.WriteFile(path, text.Bytes(), 0o600)); err != nil {
		return err
	}
	cells, err := varmap.Read(&text)
	if err != nil {
		return err
	}
	verifier, err := verify.New(p)
	if err != nil {
		return err
	}
	out, _ := exec.Command(testkit.Program(t, command[0]), append(command[1:], path)...).Output() // its exit code is its verdict
	said, err := solverout.Read(bytes.NewReader(out), solverout.Formula{Vars: cells.FileVars}, func(m solverout.Model) error {
		_, err := verifier.Queens(varmap.Queens(cells, m.TrueVars))
		return err
	}, nil)
	if err == nil && (said.Models != 1 || said.Verdict != solverout.Sat) {
		err = fmt.Errorf("got %+v from\n%s", said, out)
	}
	return err
}

// smallProgram returns a formula whose last variable is in no constraint, and whose objective may have a constant.
func smallProgram(random *rand.Rand) *encode.Formula {
	f, vars := new(encode.Formula), 1+random.IntN(6)
	for range vars + 1 {
		f.NewVar()
	}
	sum := func() (terms []encode.Term) {
		for range random.IntN(6) {
			terms = append(terms, encode.Term{Weight: random.Int64N(19) - 9, Lit: encode.Lit((1 + random.IntN(vars)) * (1 - 2*random.IntN(2)))})
		}
		return terms
	}
	for range random.IntN(3) {
		f.Linear(sum(), random.Int64N(8)-5, math.MaxInt64)
	}
	f.Minimize(sum()...)
	for range random.IntN(3) {
		f.Comment("a remark")
	}
	return f
}

// leastCost tries every assignment. It returns math.MaxInt64 if none is a model.
func leastCost(f *encode.Formula) (least int64, models int) {
	least = math.MaxInt64
	for bits := range 1 << f.Vars() {
		var m satsolve.Model
		for i := range f.Vars() {
			if bits>>i&1 == 1 {
				m = append(m, encode.Lit(i+1))
			}
		}
		if m.Check(f) == nil {
			least, models = min(least, m.Cost(f)), models+1
		}
	}
	return least, models
}

func TestProgramsFindTheOptimum(t *testing.T) {
	forEachOptimizer(t, func(t *testing.T, s satsolve.Solver, isJava bool) {
		random := rand.New(rand.NewPCG(1850, uint64(len(s.Format))))
		for range map[bool]int{false: 40, true: 6}[isJava] {
			f, last := smallProgram(random), int64(math.MaxInt64)
			s.Improved = func(_ satsolve.Model, cost int64) { last = cost }
			want, models := leastCost(f)
			if best, ok, err := s.Optimize(t.Context(), f); err != nil || ok != (models > 0) || last != want || ok && (best.Cost != want || !best.Optimal) {
				var text bytes.Buffer
				_ = f.Write(&text, encode.WriteOptions{Format: s.Format})
				t.Errorf("got %+v, %v, %v, want the cost %d of\n%s", best, ok, err, want, &text)
			}
		}
	})
}

func TestProgramsListAndAssumeInEachFormat(t *testing.T) {
	forEachOptimizer(t, func(t *testing.T, s satsolve.Solver, isJava bool) {
		var impossible encode.Formula
		impossible.Clause()
		if _, ok, err := s.Solve(t.Context(), &impossible); ok || err != nil {
			t.Errorf("the empty clause: got %v, %v", ok, err)
		}
		if isJava {
			if _, ok, err := s.First(t.Context(), board.Problem{N: 6}); !ok || err != nil {
				t.Errorf("6 queens: got %v, %v", ok, err)
			}
			return
		}
		var f encode.Formula
		a, b, _ := f.NewVar(), f.NewVar(), f.NewVar()
		models := func() (count int) {
			for _, err := range s.Models(t.Context(), &f) {
				if count++; err != nil {
					t.Fatal(err)
				}
			}
			return count
		}
		free := models()
		if f.AtMostOne(a, b); free != 8 || models() != 6 {
			t.Errorf("%d models, and then %d", free, models())
		}
		if _, ok, err := s.NewSession(&f).Solve(t.Context(), a, b); ok || err != nil {
			t.Errorf("both assumed: got %v, %v", ok, err)
		}
	})
}

// Seating all but one of many pigeons is easy, and showing that no more fit is not.
func TestStoppedProgramsGiveTheirBestModel(t *testing.T) {
	testkit.Slow(t)
	const holes = 14
	var f encode.Formula
	inHole := make([][]encode.Lit, holes)
	for range holes + 1 {
		var seats []encode.Lit
		for hole := range inHole {
			seat := f.NewVar()
			for _, other := range inHole[hole] {
				f.Clause(-seat, -other)
			}
			seats, inHole[hole] = append(seats, seat), append(inHole[hole], seat)
		}
		f.Soft(1, seats...)
	}
	forEachOptimizer(t, func(t *testing.T, s satsolve.Solver, isJava bool) {
		ctx, cancel := context.WithTimeout(t.Context(), map[bool]time.Duration{false: time.Second / 2, true: 3 * time.Second}[isJava])
		defer cancel()
		best, ok, err := s.Optimize(ctx, &f)
		if !errors.Is(err, context.DeadlineExceeded) || best.Optimal || ok && best.Model.Check(&f) != nil {
			t.Errorf("got %+v, %v, %v", best, ok, err)
		} else if !ok {
			t.Skip("the solver was too slow to find any model")
		}
	})
}
