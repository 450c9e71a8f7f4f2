package colorsplit

// A vector has one bit for each of 512 placements. It is also read as 64 lanes
// of 8 bits.
type vector [8]uint64

const (
	vectorBits = 512
	lanes      = 64
	laneBits   = vectorBits / lanes
)

// A block is the counters of 16 successive choices of even columns.
type block [blockSize]uint32

const blockSize = 16

// laneCounts has, for each choice of a block, the survivors in each lane.
type laneCounts [blockSize][lanes]uint16

// A kernel is the inner loops. The portable one says what each must do. The
// others check no bounds, and take no empty choices, rows or rising2.
type kernel struct {
	name         string
	countsSlowly bool // whether it counts the bits of a vector word by word

	prefetch     func([]vector) // into the cache, if it can
	andPairs     func(pairs, rising1, falling1, rising2, falling2 []vector)
	countLanes   func(counts *laneCounts, pairs []vector, keys []key, keysPerProbe int, runs []run)
	addLanes     func(blocks []block, offsets []uint32, counts *laneCounts)
	filter       func(h *hits, pairs []vector, keys []key, keysPerProbe int, choices []uint16)
	sumSurvivors func(h *hits, weights []block, width int, choices *[vectorBits]uint16) uint64
	scale        func(rows, factors []block)
	dotProduct   func(a, b []block) uint64
}

// Kernel names the inner loops that this build uses on this CPU.
func Kernel() string { return fastestKernel().name }

func fastestKernel() kernel { return kernels()[0] }
