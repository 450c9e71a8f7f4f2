// Command gen writes the x86 kernels of package colorsplit. Run it with
// "go generate" in that package. kernel_portable.go says what each function does.
//
// It is a module of its own, so that users of nqsat do not depend on avo.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The sizes of the types of package colorsplit, in bytes.
const (
	vectorSize  = 64
	blockSize   = 64
	laneRowSize = 128 // of one choice in laneCounts
	offsetSize  = 4
	counterSize = 4
	wordSize    = 8
	keySize     = 2
	keyScale    = 8
	runSize     = 8
	hitSize     = 4
	choiceSize  = 2
)

// The offsets of the fields of the types run and hits.
const (
	runStart, runEnd = 0, 4

	maxHits  = 256
	hitsList = maxHits * vectorSize
	hitsSize = hitsList + maxHits*hitSize
)

// maxKeys is the most keys in a probe, for the 14 rows of the largest quarter.
const maxKeys = 7

func main() {
	ConstraintExpr("!purego")
	for _, x := range []extension{avx2(), avx512()} {
		x.andPairs()
		x.countLanes()
		x.filter()
	}
	sumSurvivors()
	prefetch()
	addLanes()
	scale()
	dotProduct()
	Generate()
}

// declare begins a function. Slices and pointers look alike whatever they hold,
// so the signatures say byte here. The true ones are in kernel_amd64.go, and go
// vet checks that the two agree.
func declare(name, signature string) { TEXT(name, NOSPLIT, signature) }

func base(slice string) reg.Register   { return Load(Param(slice).Base(), GP64()) }
func length(slice string) reg.Register { return Load(Param(slice).Len(), GP64()) }
func value(name string) reg.Register   { return Load(Param(name), GP64()) }

// atMost returns a new register with the lesser of a limit and a number.
func atMost(limit int, number reg.Register) reg.Register {
	least := GP64()
	MOVQ(U32(limit), least)
	CMPQ(number, least)
	CMOVQLT(number, least)
	return least
}

// repeat emits a loop that counts the register down to zero.
func repeat(name string, times reg.Register, body func()) {
	TESTQ(times, times)
	JZ(LabelRef(name + "_done"))
	Label(name)
	body()
	DECQ(times)
	JNZ(LabelRef(name))
	Label(name + "_done")
}

// loopToEnd emits a loop over the size bytes before an end, which are more than
// none. The body gets an offset from that end: one instruction steps and tests it.
func loopToEnd(name string, size reg.Register, step int, body func(offset reg.Register)) {
	offset := GP64()
	MOVQ(size, offset)
	NEGQ(offset)
	Label(name)
	body(offset)
	ADDQ(U32(step), offset)
	JNZ(LabelRef(name))
}

// forEachBit emits a loop over the indexes of the ones in a register, which it clears.
func forEachBit(name string, ones reg.Register, body func(index reg.GPVirtual)) {
	index := GP64()
	TESTQ(ones, ones)
	JZ(LabelRef(name + "_done"))
	Label(name)
	TZCNTQ(ones, index)
	body(index)
	BLSRQ(ones, ones)
	JNZ(LabelRef(name))
	Label(name + "_done")
}

// forEachKeyCount emits the body once for each value of keysPerProbe, and a jump
// to the right one. Each ends the function.
func forEachKeyCount(body func(keys int)) {
	actual := value("keysPerProbe")
	for keys := 1; keys <= maxKeys; keys++ {
		next := fmt.Sprintf("more_than_%d_keys", keys)
		CMPQ(actual, U8(keys))
		JNE(LabelRef(next))
		body(keys)
		leave()
		Label(next)
	}
	UD2()
	RET()
}

func leave() {
	VZEROUPPER()
	RET()
}
