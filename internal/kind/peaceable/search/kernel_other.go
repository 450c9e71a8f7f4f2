//go:build !amd64 || purego

package search

// kernels lists the kernels that can run here, the fastest first.
func kernels() []kernel { return []kernel{portableKernel()} }
