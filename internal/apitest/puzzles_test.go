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
	for _, row := range catalog.All() {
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

func TestOnlyTheCatalogKnowsAPuzzleByName(t *testing.T) {
	for importer, imports := range goList(t, `{{join .Imports " "}}`, "./...") {
		for _, row := range catalog.All() {
			inFolder := func(name string) bool { return strings.HasPrefix(name+"/", "internal/kind/"+row.Name+"/") }
			if importer != "internal/kind/catalog" && !inFolder(importer) && slices.ContainsFunc(imports, inFolder) {
				t.Errorf("%s imports a part of %s", importer, row.Name)
			}
		}
	}
}
