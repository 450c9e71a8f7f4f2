package external

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A dialect is how one solver is called, and how it strays from the convention
// of the SAT competition: the formula's file as the last argument, "s" and "v"
// lines on standard output, and exit code 10 or 20.
type dialect struct {
	name       string
	always     string            // the option that makes it print its model or its conflicts, if it needs one
	seed       string            // the option for the seed, up to its value
	randomize  []string          // the options without which the seed changes little or nothing
	aliases    map[string]string // other names for those options
	drat       bool              // it writes a DRAT proof to the file named after the formula's
	resultFile bool              // it writes its answer to the file named after the formula's
	anytime    string            // the option that makes it print its models before it has proved one optimal
	olderWCNF  bool              // it reads only the form of WCNF before 2022
	alsoExits  []int             // further exit codes that go with a verdict

	optimizes bool // in the run at hand
}

func dialects() []dialect {
	return []dialect{
		// The seed acts through a first round of local search, which version 3 gives no time by default.
		{name: "cadical", seed: "--seed=", randomize: []string{"-L1", "--walkmineff=100000", "--lucky=0"}, drat: true},
		{name: "kissat", seed: "--seed=", randomize: []string{"--randecinit=0", "--lucky=0"}, drat: true},
		{name: "minisat+", alsoExits: []int{0}},
		{name: "minisat", seed: "-rnd-seed=", randomize: []string{"-rnd-init"}, resultFile: true},
		{name: "glucose", seed: "-rnd-seed=", randomize: []string{"-rnd-init"}, always: "-model", alsoExits: []int{0}},
		{
			name: "cryptominisat", seed: "--random=", randomize: []string{"--polar=rnd"},
			aliases: map[string]string{"-r": "--random"},
		},
		{name: "picosat", seed: "-s ", randomize: []string{"-i 3"}, always: "-v"},
		{
			name: "clasp", seed: "--seed=", randomize: []string{"--sign-def=rnd"}, always: "--stats",
			anytime: "--quiet=0", aliases: map[string]string{"-q": "--quiet"}, olderWCNF: true, alsoExits: []int{30},
		},
		{name: "roundingsat", always: "--print-sol=1", alsoExits: []int{0}},
		{name: "sat4j", olderWCNF: true, alsoExits: []int{0}},
		{name: "open-wbo", olderWCNF: true, alsoExits: []int{0}},
	}
}

// dialectOf goes by the base name, which may have a version or an extension
// after it, as in "cadical-2.1" and "cryptominisat5.exe".
func dialectOf(program string) dialect {
	name := strings.ToLower(filepath.Base(program))
	for _, d := range dialects() {
		rest, ok := strings.CutPrefix(name, d.name)
		if next, _ := utf8.DecodeRuneInString(rest); ok && !unicode.IsLetter(next) {
			return d
		}
	}
	return dialect{alsoExits: []int{0}} // Z3 and gophersat always exit with 0
}

// dialect returns the solver's, for its format.
func (s Solver) dialect(optimizes bool) dialect {
	d := dialectOf(s.Program)
	isSat4j := func(word string) bool { return strings.Contains(word, "sat4j") && strings.HasSuffix(word, ".jar") }
	if isSat4j(s.Program) || slices.ContainsFunc(s.Args, isSat4j) {
		d = dialectOf("sat4j")
	}
	if d.name == "sat4j" && s.Format == WCNF && s.jar() != "" { // not for java itself, which would take the option
		d.anytime = "-I"
	}
	d.optimizes = optimizes
	if s.Format == OPB || s.Format == WCNF {
		const exitOptimum = 30
		d.alsoExits = append(d.alsoExits, exitOptimum)
	}
	return d
}

// options returns what comes before the file names. The user's own options
// replace ours, since some solvers refuse an option that is given twice.
func (d dialect) options(user []string, seed uint64) []string {
	ours := []string{d.always}
	if d.optimizes {
		ours = append(ours, d.anytime)
	}
	if seed != 0 && d.seed != "" {
		const largestSeed = 2_000_000_000 // that every solver takes
		ours = append(ours, d.seed+strconv.FormatUint(1+(seed-1)%largestSeed, 10))
		ours = append(ours, d.randomize...)
	}
	var options []string
	for _, option := range ours {
		if !slices.ContainsFunc(user, func(arg string) bool { return d.nameOf(arg) == d.nameOf(option) }) {
			options = append(options, strings.Fields(option)...)
		}
	}
	return append(options, user...)
}

// nameOf returns an option without its value, as in "--seed=1", "-s 1", "-L1" and "--no-lucky".
func (d dialect) nameOf(option string) string {
	if end := strings.IndexAny(option, "= 0123456789"); end >= 0 {
		option = option[:end]
	}
	return cmp.Or(d.aliases[option], strings.Replace(option, "-no-", "-", 1))
}

// dropRefused removes the option that a solver's complaint quotes, as older versions
// of CaDiCaL and Kissat do with one that they lack. It reports whether there was one.
func (d *dialect) dropRefused(complaint string) bool {
	before := len(d.randomize)
	d.randomize = slices.DeleteFunc(d.randomize, func(option string) bool {
		return strings.Contains(complaint, "'"+option+"'")
	})
	return len(d.randomize) < before
}
