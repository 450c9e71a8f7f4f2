package encode

import (
	"errors"
	"fmt"
	"slices"
)

// An Encoding is a way to say "at most one of these". docs/encodings.md
// compares them.
type Encoding string

// The encodings. The empty string also means Auto.
const (
	Auto       Encoding = "auto" // picks by the size of the groups; what it picks may change
	Pairwise   Encoding = "pairwise"
	Sequential Encoding = "sequential"
	Ladder     Encoding = "ladder"
	Commander  Encoding = "commander"
	Product    Encoding = "product"
	Binary     Encoding = "binary"
	Bimander   Encoding = "bimander"
	PB         Encoding = "pb" // no clauses: the solver's own at-most-one constraint
)

// An expander writes the clauses for "at most one of lits" to a sink. There are
// at least two literals, over distinct variables.
type expander func(out *sink, lits []Lit)

var expanders = []struct {
	name   Encoding
	expand expander
}{
	{Pairwise, pairwise},
	{Sequential, sequential},
	{Ladder, ladder},
	{Commander, commander},
	{Product, product},
	{Binary, binary},
	{Bimander, bimander},
}

// Encodings lists the encodings that give clauses: all but Auto and PB.
func Encodings() []Encoding {
	var names []Encoding
	for _, e := range expanders {
		names = append(names, e.name)
	}
	return names
}

func (e Encoding) expander() (expander, error) {
	if i := slices.Index(Encodings(), e); i >= 0 {
		return expanders[i].expand, nil
	}
	if e == PB {
		return nil, fmt.Errorf("%w: encoding pb has no CNF: choose another encoding, or the opb or knf format", errors.ErrUnsupported)
	}
	return nil, fmt.Errorf("%w: unknown encoding %q: choose from %v", errors.ErrUnsupported, e, append(Encodings(), PB, Auto))
}

// autoEncoding keeps small formulas free of auxiliary variables, so that their
// models are their solutions, and large ones linear in size.
func (f *Formula) autoEncoding() Encoding {
	const longestPairwise = 32
	for kind, lits := range f.Constraints() {
		if kind != AtLeastOne && len(lits) > longestPairwise {
			return Product
		}
	}
	return Pairwise
}
