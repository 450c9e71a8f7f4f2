package board_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
)

func TestValidateNamesTheFault(t *testing.T) {
	for want, p := range map[string]board.Problem{
		"at least 1":       {N: 0},
		"limit":            {N: 10_000_001},
		"queen 5,1":        {N: 4, Queens: []board.Cell{{Row: 4}}},
		"blocked cell 1,0": {N: 4, Blocked: []board.Cell{{Col: -1}}},
		"diagonal 7":       {N: 4, Excluded: []board.Diagonal{{Index: 7}}},
	} {
		err := p.Validate()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q", p, err, want)
		}
		if errors.Is(err, board.ErrTooLarge) != (want == "limit") {
			t.Errorf("%+v: ErrTooLarge is wrong in %v", p, err)
		}
	}
}
