package encode_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
)

func readFrozen(t *testing.T, path string) *encode.File {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testkit.Root(), path))
	if err != nil {
		t.Fatal(err)
	}
	return read(t, string(text))
}

func TestReleasedBoardsStillOpenWhole(t *testing.T) {
	for path, want := range map[string]struct{ n, projected, models int }{
		"testdata/v1/unsolvable.cnf":     {6, 0, 0},
		"encode/testdata/v2/board.wcnf":  {5, 0, 2},
		"encode/testdata/v2/classes.cnf": {5, 25, 2},
		"encode/testdata/v3/classes.cnf": {5, 25, 2},
	} {
		file := readFrozen(t, path)
		cnf := expand(t, file.Formula, encode.CNFOptions{})
		models := 0
		for _, s := range testkit.Solutions(file.Board.Problem()) {
			models += cnf.models(cnf.assume(queensOf(file.Board, s)...), 1)
		}
		if file.Board.Problem().N != want.n || len(file.Projection) < want.projected || models != want.models || (cnf.models(cnf.assume(), 1) == 0) != (models == 0) {
			t.Errorf("%s: n = %d, projection %v, %d models", path, file.Board.Problem().N, file.Projection, models)
		}
	}
}

func TestReleasedClassesAreStillKnownAsSuch(t *testing.T) {
	for path, want := range map[string]bool{"testdata/v2/classes.cnf": true, "encode/testdata/v3/classes.cnf": true, "testdata/v1/plain.cnf": false} {
		text := written(t, readFrozen(t, path).Formula, encode.WriteOptions{})
		if got := strings.Contains(text, "c nqsat symmetry broken\n"); got != want {
			t.Errorf("%s, exported again: symmetry is broken: %v", path, got)
		}
	}
}

// The file is from min −a − 2b − 4c + d, with 3a + 4b + 5c + 2d ≤ 9 and at least two true.
func TestReleasedCostsStillOpenWhole(t *testing.T) {
	want := map[uint64]int64{0b0011: -3, 0b0101: -5, 0b0110: -6, 0b1001: 0, 0b1010: -1, 0b1100: -3, 0b1011: -2}
	if got := costs(t, readFrozen(t, "encode/testdata/v2/costs.wcnf").Formula, 4); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
