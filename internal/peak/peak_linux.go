package peak

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// own reads the high-water mark, which unlike getrusage starts afresh at exec.
func own() uint64 {
	status, _ := os.ReadFile("/proc/self/status") // without it, the answer is 0
	_, mark, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes uint64
	_, _ = fmt.Sscan(mark, &kibibytes)
	return kibibytes << 10
}

func children() uint64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage) // fails only for bad arguments
	return uint64(usage.Maxrss) << 10
}
