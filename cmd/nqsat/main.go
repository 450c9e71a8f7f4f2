// Nqsat solves N-queens problems as constraints. Run "nqsat --help" for its
// commands, or see docs/command-line.md.
package main

import (
	"os"

	"github.com/nqsat/nqsat/internal/cli"
)

func main() { os.Exit(cli.Main()) }
