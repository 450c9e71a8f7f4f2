package compare

import (
	"context"

	"github.com/nqsat/nqsat/internal/sat/external"
)

// SolverVersions asks each external solver for its version, which is empty if it does not tell.
func (s *Study) SolverVersions(ctx context.Context) map[string]string {
	versions := map[string]string{}
	for _, c := range s.Contestants {
		if _, asked := versions[c.Solver]; c.IsExternal() && !asked {
			versions[c.Solver] = external.Solver{Program: c.satSolver().Name()}.Version(ctx)
		}
	}
	return versions
}
