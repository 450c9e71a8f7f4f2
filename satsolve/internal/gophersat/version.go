package gophersat

import (
	"context"
	"errors"
	"sync"

	"github.com/crillab/gophersat/solver"
)

var errNoStop = errors.New("this build's gophersat cannot be stopped, so no timeout would work: " +
	"nqsat needs github.com/crillab/gophersat v1.4.0, which a replace directive in your go.mod can select")

// checkVersion tests the stop once. A user's go.mod may select a later gophersat,
// in which it could fail in silence.
var checkVersion = sync.OnceValue(func() error { return checkStop(newSearch(2)) })

// checkStop takes a turn of no conflicts, which must end at the first decision.
func checkStop(s *search) error {
	if s.nbMax == nil || s.takeTurn(context.Background(), 0) != solver.Indet {
		return errNoStop
	}
	return nil
}
