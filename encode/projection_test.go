package encode_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/encode"
)

// countBy counts the values of vars that extend a to a model.
func (c plainCNF) countBy(a assignment, vars []encode.Lit) (count int) {
	if len(vars) == 0 {
		return c.models(a, 1)
	}
	for _, l := range []encode.Lit{-vars[0], vars[0]} {
		next := slices.Clone(a)
		if next.set(l); !a.holds(-l) && c.propagate(next) {
			count += c.countBy(next, vars[1:])
		}
	}
	return count
}

// A counter takes the file's projection header, or all its variables if it has none.
func TestEveryExportKeepsTheCount(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		d := drawSums(r, 1, 1, 9)
		group := rowOf(d.vars, rapid.Uint64().Draw(r, "signs"))[rapid.IntRange(0, len(d.vars)).Draw(r, "outside the group"):]
		d.AtMostOne(group...)
		projected := d.vars
		if rapid.Bool().Draw(r, "projected") {
			projected = d.vars[rapid.IntRange(0, len(d.vars)).Draw(r, "left out"):]
			d.Project(projected...)
		}
		if rapid.Bool().Draw(r, "objective") {
			d.Minimize(drawTerms(r, len(d.vars), 9)...)
			d.Soft(2, d.vars[0], -d.vars[len(d.vars)-1])
		}
		ones := make([]encode.Term, len(group))
		for i, l := range group {
			ones[i] = encode.Term{Weight: 1, Lit: l}
		}
		want := map[uint64]bool{}
		for bits := range uint64(1) << len(d.vars) {
			if row := rowOf(d.vars, bits); d.holds(row) && weigh(ones, row) <= 1 {
				want[bits>>(len(d.vars)-len(projected))] = true
			}
		}
		style := rapid.SampledFrom([]encode.ProjectStyle{"", "", encode.ProjectMCC, encode.ProjectInd}).Draw(r, "style")
		for _, format := range readable() {
			for _, o := range someOptions(r, format) {
				if o.ProjectStyle = style; !takesObjective(d.Formula, format) {
					break
				}
				text := strings.ReplaceAll(written(t, d.Formula, o), " nqsat ", " other ") // as another program reads it
				if got := countOf(t, text, format); got != len(want) {
					r.Fatalf("%d models, not %d, in\n%s", got, len(want), text)
				}
			}
		}
	})
}

// someOptions draws the encodings for what a format does not keep whole.
func someOptions(r *rapid.T, format encode.Format) (some []encode.WriteOptions) {
	if format == encode.OPB || format == encode.OPB24 {
		return []encode.WriteOptions{{Format: format}}
	}
	options := everyOptions()
	for i := rapid.IntRange(0, 2).Draw(r, "first options"); i < len(options); i += 3 {
		o := encode.WriteOptions{Format: format, OneToOne: options[i].OneToOne, PBEncoding: options[i].PBEncoding}
		if format != encode.KNF {
			o.Encoding, o.CardEncoding = options[i].Encoding, options[i].CardEncoding
		}
		some = append(some, o)
	}
	return some
}

func countOf(t *testing.T, text string, format encode.Format) int {
	file, err := encode.Read(strings.NewReader(text), format)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	vars := file.Projection
	if vars == nil {
		_, vars = newVars(file.Vars)
	}
	cnf := expand(t, file.Formula, encode.CNFOptions{OneToOne: true})
	return cnf.countBy(cnf.assume(), vars)
}

func TestProjectionHeaderOnlyWhereItIsNeeded(t *testing.T) {
	f, vars := newVars(5)
	f.AtMostOne(vars...)
	for _, c := range []struct {
		encode.WriteOptions
		want int
	}{
		{encode.WriteOptions{Encoding: encode.Pairwise}, 0},
		{encode.WriteOptions{Encoding: encode.Sequential}, 5},
		{encode.WriteOptions{Encoding: encode.Sequential, OneToOne: true}, 0},
		{encode.WriteOptions{Encoding: encode.Sequential, ProjectStyle: encode.ProjectNone}, 0},
		{encode.WriteOptions{Format: encode.OPB}, 0},
	} {
		if got := read(t, written(t, f, c.WriteOptions)).Projection; len(got) != c.want {
			t.Errorf("%+v: the projection is %v", c.WriteOptions, got)
		}
	}
}
