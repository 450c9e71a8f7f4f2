package apitest

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

const gophersat = "github.com/crillab/gophersat/solver"

// reaches lists the public packages, each with the public packages and other
// modules' packages that it may depend on, however indirectly.
var reaches = map[string][]string{
	"board":    {},
	"problem":  {"board"},
	"verify":   {"board"},
	"encode":   {"board"},
	"satsolve": {"board", "encode", "verify", gophersat},
	"csp":      {"board", "encode", "satsolve", "verify", gophersat},
	"native":   {"board", "golang.org/x/sys/cpu", "golang.org/x/sync/errgroup"},
}

// decodesText reports whether dep is a package that textio needs.
func decodesText(dep string) bool {
	return strings.HasPrefix(dep, "golang.org/x/text/") || strings.HasPrefix(dep, "github.com/ulikunitz/xz")
}

// readers may serve both sides of a check. They read files or word errors, and judge nothing.
var readers = []string{"internal/sat/dimacs", "internal/textio", "internal/refusal", "internal/cores"}

func isInternal(path string) bool { return strings.Contains(path, "internal/") }

// dependencies returns all that each package needs, but for the standard library.
func dependencies(t *testing.T) map[string][]string {
	deps, standard := goList(t, `{{join .Deps " "}}`, "./..."), goList(t, "", "std")
	for name := range deps {
		deps[name] = slices.DeleteFunc(deps[name], func(dep string) bool { return standard[dep] != nil })
	}
	return deps
}

func TestPublicPackagesKeepToTheirDependencies(t *testing.T) {
	for name, deps := range dependencies(t) {
		allowed, listed := reaches[name]
		if !listed {
			if !isInternal(name) && name != "cmd/nqsat" && name != "bench" {
				t.Errorf("%s is a new public package: make it internal, or list it", name)
			}
			continue
		}
		for _, dep := range deps {
			if !slices.Contains(allowed, dep) && (!isInternal(dep) && !decodesText(dep) || name == "board") {
				t.Errorf("%s depends on %s", name, dep)
			}
		}
	}
}

// A check is worth something only if one mistake cannot be on both of its sides.
func TestCheckersShareNoCodeWithWhatTheyCheck(t *testing.T) {
	deps := dependencies(t)
	for _, pair := range [][2]string{{"verify", "encode"}, {"verify", "native"}, {"verify", "satsolve/internal/gophersat"}, {"native", "satsolve"}} {
		for _, dep := range deps[pair[0]] {
			if isInternal(dep) && !decodesText(dep) && !slices.Contains(readers, dep) && slices.Contains(deps[pair[1]], dep) {
				t.Errorf("%s and %s share %s", pair[0], pair[1], dep)
			}
		}
	}
}

func TestDirectImports(t *testing.T) {
	imports := goList(t, `{{join .Imports " "}}`, "./...")
	for imported, want := range map[string][]string{
		gophersat:                     {"satsolve/internal/gophersat"},
		"satsolve/internal/gophersat": {"satsolve"},
		"internal/cli":                {"cmd/nqsat"},
		"internal/testkit":            nil,
	} {
		importers := slices.DeleteFunc(slices.Sorted(maps.Keys(imports)), func(name string) bool { return !slices.Contains(imports[name], imported) })
		if !slices.Equal(importers, want) {
			t.Errorf("%s is imported by %v, want %v", imported, importers, want)
		}
	}
	if got := imports["cmd/nqsat"]; !slices.Equal(got, []string{"internal/cli", "os"}) {
		t.Errorf("cmd/nqsat imports %v", got)
	}
}
