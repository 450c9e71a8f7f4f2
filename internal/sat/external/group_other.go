//go:build !unix

package external

import (
	"os"
	"syscall"
)

// Without process groups, only the solver itself is ended.

func ownGroup() *syscall.SysProcAttr { return nil }

func askToStop(solver *os.Process) error { return solver.Kill() }

func killGroup(int) {}
