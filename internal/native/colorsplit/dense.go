package colorsplit

import "context"

// The dense join is for a colour where many pairs are peaceful. Each lane of a slab
// holds placements with the same columns, and the bits of all lanes are counted at
// once. A choice takes as many lanes as it needs, anywhere in the table.

// mostDenseQueens keeps the 16 bits of a lane's count from overflowing. A quarter
// then has at most 7 queens, so 8 placements meet at most 7! probes of a choice.
const mostDenseQueens = MaxN / 2

// A class has a bit for each of a colour's two longest diagonals. The class of a
// placement is those that it uses, and of a lane or a slab those that all its
// placements use. A probe and a slab with a bit in common need not meet.
type class uint8

const classes = 4

// The placements with the same columns are sorted into four bins, by class. In
// this order, the probes that meet a slab of any one class are side by side.
var (
	binOf        = [classes]uint16{0b11: 0, 0b01: 1, 0b00: 2, 0b10: 3}
	binsThatMeet = [classes]struct{ first, end int }{0b00: {0, 4}, 0b01: {2, 4}, 0b10: {1, 3}, 0b11: {2, 3}}
)

// A run is some successive probes with the same columns, or none.
type run struct{ start, end uint32 }

// sortByClass sorts the placements by choice and then by class. Bin i of the result
// lies between bounds[i] and bounds[i+1].
func (j *joiner) sortByClass(list []placement, choices int, c colour) (sorted []placement, bounds []int) {
	longest := j.grid.longest(c, 2)
	for i := range list {
		p := &list[i]
		p.bin = p.choice*classes + binOf[longest.used(p.diagonals)%classes]
	}
	sorted = j.sorter.room(len(list))
	return sorted, j.sorter.sort(sorted, list, choices*classes)
}

func (j *joiner) layOutDenseProbes(p *probes, found []placement, choices int, c colour) {
	found, bounds := j.sortByClass(found, choices, c)
	p.setKeys(found)
	for slabClass, bins := range binsThatMeet {
		p.runs[slabClass] = resized(p.runs[slabClass], choices)
		for choice := range choices {
			p.runs[slabClass][choice] = run{uint32(bounds[choice*classes+bins.first]),
				uint32(bounds[choice*classes+bins.end])}
		}
	}
}

// joinDense adds to m the number of peaceful pairs in each deal. It passes over
// the choices that m does not have.
func (j *joiner) joinDense(ctx context.Context, m *matrix, p *probes, t *table) error {
	k := &j.tuning.kernel
	for i, slabClass := range t.classes {
		if int(t.least[i]) >= m.oddCols {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		choices := t.choices[i*lanes : min((i+1)*lanes, len(t.choices))]
		offsets := j.offsets[:(len(choices)+7)/8*8]
		clear(offsets[len(choices):]) // empty lanes, which add nothing
		spare, width := uint32(m.oddCols), uint32(m.width)
		for lane, choice := range choices {
			offsets[lane] = min(uint32(choice), spare) * width
		}
		j.computePairs(p, t, i)
		for b := range m.width {
			runs := p.runs[slabClass][b*blockSize : min((b+1)*blockSize, m.evenCols)]
			k.countLanes(j.laneCounts, j.pairs, p.keys, p.keysPerProbe(), runs)
			k.addLanes(m.blocks[b:], offsets, j.laneCounts)
		}
	}
	return nil
}
