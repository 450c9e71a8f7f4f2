package flatzinc

import (
	"embed"
	"encoding/json"
	"io/fs"
	"path"
	"strings"
)

//go:embed nqsat.msc mznlib
var library embed.FS

// A File is part of what makes nqsat a solver of MiniZinc.
type File struct {
	Path string // with slashes, within a folder of MZN_SOLVER_PATH
	Text string
}

// Library returns the solver's MiniZinc library, and last its configuration, which runs the program.
func Library(program, version string) (files []File, err error) {
	names, err := fs.Glob(library, "mznlib/*")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		text, err := library.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, File{path.Join("nqsat-mznlib", path.Base(name)), string(text)})
	}
	configuration, err := library.ReadFile("nqsat.msc")
	quoted, _ := json.Marshal(program) // any string will do
	filled := strings.NewReplacer(`"PROGRAM"`, string(quoted), "VERSION", version).Replace(string(configuration))
	return append(files, File{"nqsat.msc", filled}), err
}
