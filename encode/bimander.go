package encode

import "slices"

// bimander is pairwise within groups of two, and binary between the groups.
//
// Nguyen and Mai, "A New Method to Encode the At-Most-One Constraint into SAT",
// SoICT 2015.
func bimander(out *sink, lits []Lit) {
	const groupSize = 2
	for group := range slices.Chunk(lits, groupSize) {
		pairwise(out, group)
	}
	spellGroupNumber(out, lits, groupSize)
}
