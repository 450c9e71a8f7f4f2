package external

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A dialect is how one solver is called, and how it strays from the convention
// of the SAT competition: the formula's file as the last argument, "s" and "v"
// lines on standard output, and exit code 10 or 20.
type dialect struct {
	name       string
	statistics string // the option that makes it print its conflicts, if it needs one
	seed       string // the option for the seed; it ends in "=" unless the value is a word of its own
	drat       bool   // it writes a DRAT proof to the file named after the formula's
	resultFile bool   // it writes its answer to the file named after the formula's
	alsoExits  []int  // further exit codes that go with a verdict
}

func dialects() []dialect {
	return []dialect{
		{name: "cadical", seed: "--seed=", drat: true},
		{name: "kissat", seed: "--seed=", drat: true},
		{name: "minisat", seed: "-rnd-seed=", resultFile: true},
		{name: "cryptominisat", seed: "--random="},
		{name: "picosat", seed: "-s", statistics: "-v"},
		{name: "clasp", seed: "--seed=", statistics: "--stats", alsoExits: []int{30}},
	}
}

// dialectOf goes by the base name, which may have a version or an extension
// after it, as in "cadical-2.1" and "cryptominisat5.exe".
func dialectOf(program string) dialect {
	name := strings.ToLower(filepath.Base(program))
	if end := strings.IndexFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		name = name[:end]
	}
	for _, d := range dialects() {
		if d.name == name {
			return d
		}
	}
	return dialect{alsoExits: []int{0}} // Z3 and gophersat always exit with 0
}

// options returns what comes before the file names. The user's own options
// replace ours, since some solvers refuse an option that is given twice.
func (d dialect) options(user []string, seed uint64) []string {
	wanted := func(option string) bool {
		return option != "" && !slices.ContainsFunc(user, func(arg string) bool {
			given, _, _ := strings.Cut(arg, "=")
			return given == strings.TrimSuffix(option, "=")
		})
	}
	var options []string
	if wanted(d.statistics) {
		options = append(options, d.statistics)
	}
	if seed != 0 && wanted(d.seed) {
		const largestSeed = 2_000_000_000 // that every solver takes
		value := strconv.FormatUint(1+(seed-1)%largestSeed, 10)
		if strings.HasSuffix(d.seed, "=") {
			options = append(options, d.seed+value)
		} else {
			options = append(options, d.seed, value)
		}
	}
	return append(options, user...)
}
