package external

import (
	"strings"
	"testing"
)

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		program, user string
		seed          uint64
		want          string
	}{
		{"cadical", "", 0, ""},
		{"bin/CaDiCaL-2.1", "-q", 7, "--seed=7 -q"},
		{"kissat", "--seed=3", 7, "--seed=3"},
		{"cryptominisat5.exe", "--random 3", 7, "--random 3"},
		{"minisat", "", 2_000_000_001, "-rnd-seed=1"},
		{"picosat", "", 7, "-v -s 7"},
		{"clasp", "--stats=2", 0, "--stats=2"},
		{"cadical/other", "-x", 7, "-x"},
	} {
		if got := strings.Join(dialectOf(c.program).options(strings.Fields(c.user), c.seed), " "); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
