package compare

import "syscall"

// stopWithParent tells a child to stop even if this process is killed outright.
func stopWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM} }
