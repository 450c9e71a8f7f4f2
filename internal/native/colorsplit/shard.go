package colorsplit

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// bandWidth is the most families that are counted side by side, and so have
// their tables in memory together. Tables grow about threefold with each n.
func bandWidth(n int) int { return 256 >> min(max(n-21, 0), 6) }

// Shard lists the units of one part out of so many.
//
// The units of a layer form a matrix of even rows by odd rows, and each of
// those needs tables. A part gets a roughly square patch of every layer: with
// 16 parts, it builds a quarter of the tables for a sixteenth of the work.
func (p *Plan) Shard(index, parts int) []int {
	units := make([]int, 0, p.units/parts)
	for rest := p.families; len(rest) > 0; {
		families := rest[:len(rest[0].layer.rows[even])]
		rest = rest[len(families):]

		var total, before uint64
		for _, f := range families {
			total += f.deals() * uint64(len(f.oddRows))
		}
		from, to := share(total, index, parts), share(total, index+1, parts)
		for unit, deals := range inBands(families, p.bands(len(families), parts)) {
			if before >= to {
				break
			}
			if before >= from {
				units = append(units, unit)
			}
			before += deals
		}
	}
	return units
}

// share returns total × index / parts, rounded up.
func share(total uint64, index, parts int) uint64 {
	high, low := bits.Mul64(total, uint64(index))
	quotient, remainder := bits.Div64(high, low, uint64(parts))
	return quotient + min(remainder, 1)
}

// bands returns the number of bands for a layer: √parts, or what memory demands.
func (p *Plan) bands(families, parts int) int {
	bands := 1
	for bands < families && (bands*bands < parts || bands*bandWidth(p.grid.n) < families) {
		bands++
	}
	return bands
}

// inBands yields each unit of a layer with its number of deals. The families are
// dealt out to the bands in turn. A band is crossed one set of odd rows at a
// time, in a scrambled order, so that all stretches of the way are alike.
func inBands(families []family, bands int) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		order := scrambled(len(families[0].layer.rows[odd]))
		for band := range bands {
			for _, oddRows := range order {
				for i := band; i < len(families); i += bands {
					if f := &families[i]; oddRows < len(f.oddRows) && !yield(f.firstUnit+oddRows, f.deals()) {
						return
					}
				}
			}
		}
	}
}

// scrambled returns the numbers below n so that each stretch samples them evenly:
// 0 4 2 6 1 5 3 7.
func scrambled(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Compare(bits.Reverse16(uint16(a)), bits.Reverse16(uint16(b)))
	})
	return order
}
