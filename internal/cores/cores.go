// Package cores turns a number of threads that was asked for into the number to run.
package cores

import "runtime"

// Allowed returns the number wanted, but no more than there are cores. 0 means all.
// More would only cost memory, since each thread has tables of its own.
func Allowed(wanted int) int {
	if cores := runtime.GOMAXPROCS(0); wanted < 1 || wanted > cores {
		return cores
	}
	return wanted
}
