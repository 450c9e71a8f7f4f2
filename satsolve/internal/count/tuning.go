package count

// tuning holds the numbers that tests lower, to make each technique run on tiny formulas.
type tuning struct {
	reduceEvery   int64   // conflicts before learnt clauses are first deleted
	restartEvery  int64   // the unit of restart intervals, in conflicts
	modeLength    int64   // conflicts before the restarts first change their mode
	pairwiseUpTo  int     // the longest at-most-one that becomes binary clauses
	listUpTo      int64   // the most models that are counted by listing them
	failureWindow float64 // the branches over which the share of failures is averaged
	productWords  int     // the size at which a product is set aside

	// The steps that each preparation may take. Each bound is some tenths of a second.
	eliminateWork int
	simplifyWork  int64 // for each of the backbone, vivification and definitions
	orderWork     int   // for the tree decomposition
}

func (s *Search) tuned() tuning {
	if s.tuning != nil {
		return *s.tuning
	}
	return tuning{
		reduceEvery: 100, restartEvery: 4, modeLength: 1000, pairwiseUpTo: 32, listUpTo: 5000,
		failureWindow: 1024, productWords: 64,
		eliminateWork: 50_000_000, simplifyWork: 20_000_000, orderWork: 50_000_000,
	}
}

// usage counts how often each technique has run, so that tests can tell that it has.
type usage struct {
	restarts, deletions, skips int64 // deletions and skips are of learnt clauses

	eliminations, gates, subsumptions, fixes, shortenings, definitions int64
	splits, hits, evictions, drops, binomials                          int64
}
