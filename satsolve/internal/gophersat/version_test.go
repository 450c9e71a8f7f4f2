package gophersat

import (
	"strings"
	"testing"
)

func TestAGophersatThatDoesNotStopIsRefused(t *testing.T) {
	if err := checkStop(newSearch(2)); err != nil {
		t.Errorf("the pinned version: %v", err)
	}
	guarded, renamed := newSearch(2), newSearch(2)
	*guarded.nbMax, renamed.nbMax = 2000, nil // it never divides by zero; it has no such field
	for _, s := range []*search{guarded, renamed} {
		if err := checkStop(s); err == nil || !strings.Contains(err.Error(), "v1.4.0") {
			t.Errorf("got %v", err)
		}
	}
}
