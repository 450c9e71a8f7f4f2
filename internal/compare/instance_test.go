package compare

import (
	"io"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/textio"
)

func TestTheDigestIsOfTheProblemAlone(t *testing.T) {
	const cnf, board = "p cnf 2 1\n1 2 0\n", "n = 4\nnumdiags = 2\ndiags = [[0, 0], [0, 1]]\n"
	must := func(i *Instance, err error) *Instance {
		if err != nil {
			t.Fatal(err)
		}
		return i
	}
	read := func(spec catalog.Spec, name, text string) *Instance {
		i, _, err := ReadInstance(spec, name, strings.NewReader(text), nil)
		return must(i, err)
	}
	compressed := func(ending string) *Instance {
		var text strings.Builder
		w, _ := textio.Compress(&text, ending)
		_, _ = io.WriteString(w, cnf)
		_ = w.Close()
		return read(catalog.Spec{}, "f"+ending, text.String())
	}
	whole := read(catalog.Spec{}, "f", board)
	prefix := func(count int) *Instance {
		_, _ = whole.Digest(t.Context()) // which its prefixes must not inherit
		i, _ := whole.Prefix(count)
		return i
	}
	problemOf := map[string]int{}
	for problem, alike := range [][]*Instance{
		{
			read(catalog.Spec{}, "f.cnf", cnf), compressed(".gz"), compressed(".xz"),
			read(catalog.Spec{InputFormat: encode.DIMACS}, "-", cnf),
		},
		{read(catalog.Spec{InputFormat: encode.MaxSAT}, "f.cnf", cnf)},
		{read(catalog.Spec{}, "f.cnf", strings.Replace(cnf, "1 2 0", "1 -2 0", 1))},
		{whole, prefix(2)}, {prefix(1)}, {prefix(0)},
		{must(EmptyBoard(catalog.Spec{}, 4)), must(EmptyBoard(catalog.Spec{Puzzle: catalog.Default}, 4))},
		{must(EmptyBoard(catalog.Spec{}, 5))},
		{must(EmptyBoard(catalog.Spec{Puzzle: "domination"}, 4))},
		{must(EmptyBoard(catalog.Spec{Puzzle: "peaceable"}, 4))},
	} {
		for i, instance := range alike {
			digest, err := instance.Digest(t.Context())
			if other, seen := problemOf[digest]; err != nil || seen != (i > 0) || seen && other != problem {
				t.Errorf("problem %d, form %d has the digest %s: %v", problem, i, digest, err)
			}
			problemOf[digest] = problem
		}
	}
}
