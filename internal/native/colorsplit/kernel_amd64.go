//go:build !purego

package colorsplit

import "golang.org/x/sys/cpu"

//go:generate go run -C gen . -out ../kernel_amd64.s

// kernels lists the kernels that can run here, the fastest first.
func kernels() []kernel {
	var list []kernel
	if cpu.X86.HasBMI1 && cpu.X86.HasAVX2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512BITALG {
		list = append(list, kernel{
			name:     "avx512",
			andPairs: andPairsAVX512, countLanes: countLanesAVX512, filter: filterAVX512, prefetch: prefetchSSE,
			addLanes: addLanesAVX2, sumSurvivors: sumSurvivorsBMI1, scale: scaleAVX2, dotProduct: dotProductAVX2,
		})
	}
	if cpu.X86.HasBMI1 && cpu.X86.HasAVX2 {
		list = append(list, kernel{
			name:     "avx2",
			andPairs: andPairsAVX2, countLanes: countLanesAVX2, filter: filterAVX2, prefetch: prefetchSSE,
			addLanes: addLanesAVX2, sumSurvivors: sumSurvivorsBMI1, scale: scaleAVX2, dotProduct: dotProductAVX2,
		})
	}
	return append(list, portableKernel())
}

//go:noescape
func andPairsAVX2(pairs, rising1, falling1, rising2, falling2 []vector)

//go:noescape
func countLanesAVX2(counts *laneCounts, pairs []vector, keys []key, keysPerProbe int, runs []run)

//go:noescape
func filterAVX2(h *hits, pairs []vector, keys []key, keysPerProbe int, choices []uint16)

//go:noescape
func andPairsAVX512(pairs, rising1, falling1, rising2, falling2 []vector)

//go:noescape
func countLanesAVX512(counts *laneCounts, pairs []vector, keys []key, keysPerProbe int, runs []run)

//go:noescape
func filterAVX512(h *hits, pairs []vector, keys []key, keysPerProbe int, choices []uint16)

//go:noescape
func sumSurvivorsBMI1(h *hits, weights []block, width int, choices *[vectorBits]uint16) uint64

//go:noescape
func addLanesAVX2(blocks []block, offsets []uint32, counts *laneCounts)

//go:noescape
func prefetchSSE(vectors []vector)

//go:noescape
func scaleAVX2(rows, factors []block)

//go:noescape
func dotProductAVX2(a, b []block) uint64
