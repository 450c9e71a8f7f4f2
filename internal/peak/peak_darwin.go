package peak

import "syscall"

func own() uint64      { return resident(syscall.RUSAGE_SELF) }
func children() uint64 { return resident(syscall.RUSAGE_CHILDREN) }

func resident(who int) uint64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(who, &usage) // fails only for bad arguments
	return uint64(usage.Maxrss)
}
