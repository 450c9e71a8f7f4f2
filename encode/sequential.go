package encode

// sequential passes a flag along the literals that says "one so far is true".
// A literal must be false once the flag is up.
//
// Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints",
// CP 2005.
func sequential(out *sink, lits []Lit) {
	last := len(lits) - 1
	seen := out.anyOf(lits[0])
	for _, x := range lits[1:last] {
		out.clause(-seen, -x)
		seen = out.anyOf(seen, x)
	}
	out.clause(-seen, -lits[last])
}
