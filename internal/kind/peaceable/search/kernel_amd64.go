//go:build !purego

package search

import "golang.org/x/sys/cpu"

//go:generate go run -C gen . -out ../kernel_amd64.s

// kernels lists the kernels that can run here, the fastest first.
func kernels() []kernel {
	if cpu.X86.HasBMI1 && cpu.X86.HasAVX2 {
		return []kernel{{"avx2", setRowAVX2, sweepAVX2}, portableKernel()}
	}
	return []kernel{portableKernel()}
}

//go:noescape
func setRowAVX2(b *batch, n, r int, row *rowCells)

//go:noescape
func sweepAVX2(b *batch, n int, rows, live uint32) uint32
