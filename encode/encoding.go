package encode

import (
	"slices"

	"github.com/nqsat/nqsat/internal/refusal"
)

// An Encoding is a way to say in clauses "at most one of these", "at most k of
// these", or that a weighted sum is at most k. docs/encodings.md compares them.
type Encoding string

// The encodings. The empty string also means Auto.
const (
	Auto Encoding = "auto" // picks by the size of the constraints; what it picks may change
	PB   Encoding = "pb"   // no clauses: the solver's own pseudo-Boolean constraints

	Pairwise   Encoding = "pairwise"
	Sequential Encoding = "sequential" // for at most one, and for at most k
	Ladder     Encoding = "ladder"
	Commander  Encoding = "commander"
	Product    Encoding = "product"
	Binary     Encoding = "binary"
	Bimander   Encoding = "bimander"

	Totalizer Encoding = "totalizer" // for at most k, and for weighted sums
	Modulo    Encoding = "modulo"
	Network   Encoding = "network"

	BDD   Encoding = "bdd"
	Adder Encoding = "adder"
)

// These write the clauses of a [part] to a sink.
type (
	atMostOneEncoder   func(out *sink, lits []Lit)
	cardinalityEncoder func(out *sink, lits []Lit, k int)
	weightedEncoder    func(out *sink, terms []term, bound int64) // may reorder the terms
)

// A family lists the encodings of one shape.
type family[Encoder any] []struct {
	name   Encoding
	encode Encoder
}

var (
	atMostOneEncodings = family[atMostOneEncoder]{
		{Pairwise, pairwise},
		{Sequential, sequential},
		{Ladder, ladder},
		{Commander, commander},
		{Product, product},
		{Binary, binary},
		{Bimander, bimander},
	}
	cardinalityEncodings = family[cardinalityEncoder]{
		{Sequential, sequentialCounter},
		{Totalizer, totalizer},
		{Modulo, modulo},
		{Network, network},
	}
	weightedEncodings = family[weightedEncoder]{
		{BDD, bdd},
		{Totalizer, weightedTotalizer},
		{Adder, adder},
	}
)

// Encodings lists the encodings that give clauses for "at most one".
func Encodings() []Encoding { return atMostOneEncodings.names() }

// CardEncodings lists the encodings for "at most k".
func CardEncodings() []Encoding { return cardinalityEncodings.names() }

// PBEncodings lists the encodings for weighted sums.
func PBEncodings() []Encoding { return weightedEncodings.names() }

func (f family[Encoder]) names() []Encoding {
	var names []Encoding
	for _, e := range f {
		names = append(names, e.name)
	}
	return names
}

func (f family[Encoder]) find(name Encoding, auto Encoder, purpose string) (Encoder, error) {
	for _, e := range f {
		if e.name == name {
			return e.encode, nil
		}
	}
	switch {
	case name.isAuto():
		return auto, nil
	case name == PB:
		return auto, refusal.Unsupported("encoding pb has no CNF: choose another encoding, or the opb or knf format")
	}
	return auto, refusal.Unsupported("unknown encoding %q for %s: choose from %v", name, purpose,
		append(f.names(), Auto))
}

func (e Encoding) isAuto() bool { return e == "" || e == Auto }

// autoAtMostOne keeps small formulas free of auxiliary variables, so that their
// models are their solutions, and large ones linear in size.
func autoAtMostOne(longestGroup int) Encoding {
	const longestPairwise = 32
	if longestGroup > longestPairwise {
		return Product
	}
	return Pairwise
}

// autoCardinality takes the totalizer, which propagates fully, unless it is large.
func autoCardinality(out *sink, lits []Lit, k int) {
	const clausesPerLiteral = 64
	cost, _ := out.dryRun(func(out *sink) { totalizer(out, lits, k) })
	if cost.clauses <= clausesPerLiteral*int64(len(lits)) {
		totalizer(out, lits, k)
	} else {
		modulo(out, lits, k)
	}
}

// autoWeighted takes the totalizer if it is small, or else the BDD, since both
// propagate fully. Its own budget keeps it from ever giving up.
func autoWeighted(out *sink, terms []term, bound int64) {
	const stepsPerTerm, mostSteps = 1000, 1_000_000
	defer func(steps int64) { out.steps = steps }(out.steps)
	out.steps = min(stepsPerTerm*int64(len(terms)), mostSteps)
	for _, encode := range []weightedEncoder{weightedTotalizer, bdd} {
		if _, left := out.dryRun(func(out *sink) { encode(out, slices.Clone(terms), bound) }); left >= 0 {
			encode(out, terms, bound)
			return
		}
	}
	adder(out, terms, bound)
}
