package encode_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
)

func TestRefusalsNameAnEncodingThatFits(t *testing.T) {
	half, lits := newVars(100_000)
	half.AtMost(50_000, lits...)
	both := half.Clone()
	both.AtMostOne(lits...)
	heavy, vars := newVars(100)
	random := rand.New(rand.NewPCG(5, 6))
	var terms []encode.Term
	for _, v := range vars {
		terms = append(terms, encode.Term{Weight: random.Int64N(1 << 40), Lit: v})
	}
	heavy.Linear(terms, 0, 25<<40)

	type options = encode.CNFOptions
	for _, c := range []struct {
		f                *encode.Formula
		refused, advised options
		advice           string
	}{
		{half, options{CardEncoding: encode.Sequential}, options{CardEncoding: encode.Modulo}, "use encoding modulo for at most k"},
		{half, options{CardEncoding: encode.Totalizer}, options{}, "use encoding modulo for at most k"},
		{both, options{Encoding: encode.Pairwise, CardEncoding: encode.Totalizer}, options{Encoding: encode.Product, CardEncoding: encode.Modulo}, "use encoding product and modulo for at most k"},
		{heavy, options{PBEncoding: encode.BDD}, options{PBEncoding: encode.Adder}, "use encoding adder for weighted sums"},
		{heavy, options{PBEncoding: encode.Totalizer}, options{}, "use encoding adder for weighted sums"},
	} {
		if _, err := c.f.CNF(c.refused); !errors.Is(err, board.ErrTooLarge) || !strings.HasSuffix(err.Error(), c.advice) {
			t.Errorf("%+v: got %v, want %q", c.refused, err, c.advice)
		}
		if _, err := c.f.CNF(c.advised); err != nil {
			t.Errorf("%+v: %v", c.advised, err)
		}
	}
}

func TestOptionsThatDoNotApplyAreRefused(t *testing.T) {
	f, _ := newVars(1)
	for want, o := range map[string]encode.WriteOptions{
		"unknown format":                  {Format: "smt"},
		"unknown style":                   {ProjectStyle: "all"},
		"icnf format has no projection":   {Format: encode.ICNF, ProjectStyle: encode.ProjectInd},
		`"totalizer" for at most one`:     {Encoding: encode.Totalizer},
		`"bdd" for at most k`:             {CardEncoding: encode.BDD},
		`"modulo" for weighted sums`:      {Format: encode.KNF, PBEncoding: encode.Modulo},
		"opb format keeps weighted sums":  {Format: encode.OPB, PBEncoding: encode.BDD},
		"knf format keeps at-most-one co": {Format: encode.KNF, Encoding: encode.Ladder},
		"pb has no CNF":                   {Format: encode.WCNF, Encoding: encode.PB},
	} {
		if err := f.Write(io.Discard, o); !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", o, err, want)
		}
	}
}
