package colorsplit

import "context"

// A piece is one batch of a quarter, laid out as probes or as a table. The pairs
// of two quarters are those of each piece of one with each piece of the other.

// A layout fills a piece from a batch.
type layout[P probes | table] func(piece *P, q *quarter, batch []placement)

// allPieces lays out a whole quarter.
func allPieces[P probes | table](ctx context.Context, j *joiner, q *quarter, layOut layout[P]) (pieces []*P, err error) {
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
	piece P
	whole *choice // if the piece is all of its quarter, the rows of that
}

// eachPiece shows use the pieces of q, whose rows are the given ones.
func (s *stream[P]) eachPiece(ctx context.Context, j *joiner, q *quarter, rows *choice, layOut layout[P], use func(*P) error) error {
	if s.whole == rows {
		return use(&s.piece)
	}
	s.whole = nil
	pieces := 0
	err := j.enumerator.inBatches(ctx, q, j.tuning.batchSize, func(batch []placement) error {
		pieces++
		layOut(&s.piece, q, batch)
		return use(&s.piece)
	})
	if err == nil && pieces == 1 {
		s.whole = rows
	}
	return err
}
