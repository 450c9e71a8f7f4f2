// Package oeis lists the published solution counts of the empty board. They
// label and test computed counts, and never stand in for one.
package oeis

import "math/big"

// counts holds, for each n, OEIS A000170 (all solutions) and OEIS A002562
// (solutions up to rotation and reflection).
var counts = [...]struct{ all, unique uint64 }{
	1:  {1, 1},
	2:  {0, 0},
	3:  {0, 0},
	4:  {2, 1},
	5:  {10, 2},
	6:  {4, 1},
	7:  {40, 6},
	8:  {92, 12},
	9:  {352, 46},
	10: {724, 92},
	11: {2680, 341},
	12: {14200, 1787},
	13: {73712, 9233},
	14: {365596, 45752},
	15: {2279184, 285053},
	16: {14772512, 1846955},
	17: {95815104, 11977939},
	18: {666090624, 83263591},
	19: {4968057848, 621012754},
	20: {39029188884, 4878666808},
	21: {314666222712, 39333324973},
	22: {2691008701644, 336376244042},
	23: {24233937684440, 3029242658210},
	24: {227514171973736, 28439272956934},
	25: {2207893435808352, 275986683743434},
	26: {22317699616364044, 2789712466510289},
	27: {234907967154122528, 29363495934315694},
}

// Count returns the published count for side n and the name of its sequence,
// or nil if none is published. With unique, symmetric solutions count once.
func Count(n int, unique bool) (count *big.Int, sequence string) {
	switch {
	case n < 1 || n >= len(counts):
		return nil, ""
	case unique:
		return new(big.Int).SetUint64(counts[n].unique), "A002562"
	default:
		return new(big.Int).SetUint64(counts[n].all), "A000170"
	}
}
