package encode

// writeICNF writes one empty cube, which holds everything, if there are no others.
func writeICNF(w *fileWriter) {
	w.writeDescription()
	w.writeEncodings()
	w.WriteString("p inccnf\n")
	w.writeClauses("", nil)
	cubes := w.Cubes
	if cells := w.formula.description.header; cubes == nil && cells != nil && cells.Puzzle == nil {
		cubes = rowCubes(cells)
	}
	if len(cubes) == 0 {
		cubes = [][]Lit{nil}
	}
	if w.Annotate {
		w.comment("cubes")
	}
	for _, cube := range cubes {
		w.writeLits("a ", cube)
	}
}
