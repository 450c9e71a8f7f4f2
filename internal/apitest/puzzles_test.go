package apitest

import (
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/kind/catalog"
)

func TestThePartsOfAPuzzleShareOnlyItsDescription(t *testing.T) {
	deps := dependencies(t)
	description := []string{"board", "internal/kind/puzzle"}
	if got := deps["internal/kind/puzzle"]; !slices.Equal(got, description[:1]) {
		t.Errorf("the description depends on %v", got)
	}
	for _, row := range catalog.Rules() {
		usedBy := map[string]string{}
		for _, part := range []string{"model", "search", "check"} {
			name := "internal/kind/" + row.Name + "/" + part
			if deps[name] == nil {
				t.Errorf("there is no %s", name)
			}
			for _, dep := range append(deps[name], name) {
				if other := usedBy[dep]; other != "" && !slices.Contains(description, dep) {
					t.Errorf("%s and %s share %s", other, name, dep)
				}
				usedBy[dep] = name
			}
		}
	}
}

// Whoever cannot name a kind cannot ask which one it has.
func TestNothingOutsideTheKindsKnowsOneByName(t *testing.T) {
	for importer, imports := range goList(t, `{{join .Imports " "}}`, "./...") {
		for _, imported := range imports {
			isOneKind := strings.HasPrefix(imported, "internal/kind/") && imported != "internal/kind/catalog"
			if isOneKind && !strings.HasPrefix(importer, "internal/kind") {
				t.Errorf("%s imports %s", importer, imported)
			}
		}
	}
}

// layers lists the folders from the top down. A package may import only its own
// folder and those of later rows.
var layers = [][]string{
	{"cmd", "bench", "internal/apitest"},
	{"internal/cli"},
	{"internal/compare", "internal/replay"},
	{"internal/engine"},
	{"internal/paradigm"},
	{"internal/kind", "internal/generate", "internal/testkit"},
	{"csp"},
	{"satsolve", "native", "problem"},
	{"internal/native"},
	{"encode", "verify", "internal/notation", "internal/render"},
	{"internal/sat", "internal/step"},
	{"internal/textio", "internal/oeis", "internal/peak", "internal/decimal", "internal/bitset", "internal/cores"},
	{"board", "internal/refusal", "internal/duration"},
}

func layerOf(name string) (folder string, row int) {
	for row, folders := range layers {
		for _, folder := range folders {
			if strings.HasPrefix(name+"/", folder+"/") {
				return folder, row
			}
		}
	}
	return "", -1
}

func TestNoImportRunsUpward(t *testing.T) {
	packages := goList(t, `{{join .Imports " "}}`, "./...")
	for importer, imports := range packages {
		own, row := layerOf(importer)
		if row < 0 {
			t.Errorf("%s is in no layer", importer)
		}
		for _, imported := range imports {
			if folder, other := layerOf(imported); packages[imported] != nil && folder != own && other <= row {
				t.Errorf("%s imports %s", importer, imported)
			}
		}
	}
}
