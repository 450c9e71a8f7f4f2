package external

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// command returns the program to start, and the arguments that come before the solver's own.
//
// A Java archive, or a link to one such as Debian's sat4j, is run by java. Sat4j has
// an archive for each format, and the link leads to the one for DIMACS.
func (s Solver) command() (program string, args []string) {
	jar := s.jar()
	if jar == "" {
		return s.Program, nil
	}
	if part, ok := map[Format]string{OPB: "pb", WCNF: "maxsat"}[s.Format]; ok {
		sibling := filepath.Join(filepath.Dir(jar), strings.Replace(filepath.Base(jar), "sat4j.core", "sat4j."+part, 1))
		if _, err := os.Stat(sibling); err == nil {
			jar = sibling
		}
	}
	return "java", []string{"-jar", jar}
}

// jar returns the archive that the program is, or "".
func (s Solver) jar() string {
	path, err := exec.LookPath(s.Program)
	if err != nil {
		path = s.Program // an archive need not be executable
	}
	if path, err = filepath.EvalSymlinks(path); err != nil || !strings.EqualFold(filepath.Ext(path), ".jar") {
		return ""
	}
	return path
}
