package colorsplit

import "context"

// pollEvery is the number of placements between two looks at the context.
const pollEvery = 1 << 16

// A sorter is a stable counting sort that keeps its memory.
type sorter struct {
	spare []placement
	ends  []int
}

// sort orders the placements by their bin, which is below bins. It returns the
// index at which each bin ends, until the next call.
func (s *sorter) sort(ctx context.Context, list []placement, bins int) (ends []int, err error) {
	s.ends, s.spare = resized(s.ends, bins), resized(s.spare, len(list))
	clear(s.ends)
	for i := range list {
		s.ends[list[i].bin]++
	}
	start := 0
	for bin, size := range s.ends {
		s.ends[bin] = start
		start += size
	}
	for i, p := range list {
		if i%pollEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		s.spare[s.ends[p.bin]] = p
		s.ends[p.bin]++
	}
	copy(list, s.spare)
	return s.ends, nil
}

// byChoice sorts the placements by their columns.
func (s *sorter) byChoice(ctx context.Context, list []placement, choices int) (ends []int, err error) {
	for i := range list {
		list[i].bin = list[i].choice
	}
	return s.sort(ctx, list, choices)
}
