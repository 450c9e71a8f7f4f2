package colorsplit

import "context"

// A piece is one batch of a quarter, laid out as probes or as a table. To join two
// quarters is to join each piece of one with each piece of the other.

// A layout fills a piece from a batch.
type layout[P probes | table] func(piece *P, q *quarter, batch []placement)

// allPieces lays out a whole quarter.
func allPieces[P probes | table](
	ctx context.Context, j *joiner, q *quarter, layOut layout[P],
) (pieces []*P, err error) {
	err = j.enumerator.inBatches(ctx, q, j.tuning.batchSize, func(batch []placement) error {
		piece := new(P)
		layOut(piece, q, batch)
		pieces = append(pieces, piece)
		return nil
	})
	return pieces, err
}

// A stream holds one piece at a time. A quarter of several pieces is laid out
// anew for each use, which takes little time beside joining so many placements.
type stream[P probes | table] struct {
	quarter *quarter
	layOut  layout[P]
	piece   P
	whole   bool // whether the piece is all of the quarter
}

// open begins another quarter, in the memory of the last.
func (s *stream[P]) open(q *quarter, layOut layout[P]) {
	s.quarter, s.layOut, s.whole = q, layOut, false
}

// eachPiece shows use the pieces of the quarter.
func (s *stream[P]) eachPiece(ctx context.Context, j *joiner, use func(*P) error) error {
	if s.whole {
		return use(&s.piece)
	}
	pieces := 0
	err := j.enumerator.inBatches(ctx, s.quarter, j.tuning.batchSize, func(batch []placement) error {
		pieces++
		s.layOut(&s.piece, s.quarter, batch)
		return use(&s.piece)
	})
	s.whole = err == nil && pieces == 1
	return err
}
