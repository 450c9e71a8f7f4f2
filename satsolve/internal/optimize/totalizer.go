package optimize

import "github.com/nqsat/nqsat/encode"

// A totalizer counts its true inputs in unary, in a tree. It has only the outputs
// that were asked for (Martins, Joshi, Manquinho and Lynce, "Incremental
// Cardinality Constraints for MaxSAT", CP 2014).
type totalizer struct {
	inputs      int
	outputs     []encode.Lit // the ith is true if more than i inputs are
	left, right *totalizer
}

func newTotalizer(inputs []encode.Lit) *totalizer {
	n := len(inputs)
	if n == 1 {
		return &totalizer{inputs: 1, outputs: inputs}
	}
	return &totalizer{inputs: n, left: newTotalizer(inputs[:n/2]), right: newTotalizer(inputs[n/2:])}
}

// atLeast returns a literal that k true inputs imply. There must be that many inputs.
func (t *totalizer) atLeast(o *oracle, k int) encode.Lit {
	for len(t.outputs) < k {
		sum, output := len(t.outputs)+1, o.newVar()
		o.solver.Freeze(output)
		for i := max(0, sum-t.right.inputs); i <= min(sum, t.left.inputs); i++ {
			clause := []encode.Lit{output}
			if i > 0 {
				clause = append(clause, -t.left.atLeast(o, i))
			}
			if i < sum {
				clause = append(clause, -t.right.atLeast(o, sum-i))
			}
			o.clause(clause...)
		}
		t.outputs = append(t.outputs, output)
	}
	return t.outputs[k-1]
}
