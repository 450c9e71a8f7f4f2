// Package peak tells how much memory this process has needed.
//
// A process must ask for itself. What Linux tells a parent about its child also
// covers the moment before exec, when the child still had the parent's memory.
package peak

// Bytes returns the largest resident size that this process, or any one that it
// has waited for, has reached. It is 0 where the system does not tell.
func Bytes() uint64 { return max(own(), children()) }
