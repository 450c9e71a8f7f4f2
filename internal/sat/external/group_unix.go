//go:build unix

package external

import (
	"os"
	"syscall"
)

// ownGroup makes a process lead a new group, which its children inherit.
func ownGroup() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(attributes)
	return attributes
}

// askToStop sends SIGTERM to a group.
func askToStop(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGTERM) }

func killGroup(leader int) {
	_ = syscall.Kill(-leader, syscall.SIGKILL) // fails if the group is empty, as it should be
}
