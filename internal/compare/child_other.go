//go:build !linux

package compare

import "syscall"

// stopWithParent has no means here: an orphan ends at its own timeout.
func stopWithParent() *syscall.SysProcAttr { return nil }
