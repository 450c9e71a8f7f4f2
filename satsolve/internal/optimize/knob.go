package optimize

import (
	"fmt"
	"os"
	"strconv"
)

func knob(name string, v int) int {
	if s := os.Getenv(name); s != "" {
		v, _ = strconv.Atoi(s)
	}
	return v
}

var (
	kV = knob("V", 0)
	kShrink = knob("SHRINK", 300)
	kShare = knob("SHARE", 3)
	kExh = knob("EXH", 1000)
	kClq = knob("CLQ", 2)
	kPin = knob("PIN", 1)
	kLNS = knob("LNS", 1)
	kCuts = knob("CUTS", 100)
	kRel = knob("REL", 2)
	kK = knob("K", 4)
	kN = knob("N", 0)
	kP = knob("P", 30)
	kD = knob("D", 50)
	kC = knob("C", 50)
	kST = knob("ST", 5)
	kL = knob("L", 8)
	kA = knob("A", 0)
	kB = knob("B", 0)
)

func logf(f string, a ...any) { if kV > 0 { fmt.Fprintf(os.Stderr, f+"\n", a...) } }

func init() {
	m := knob("S", 7)
	var s []search
	for i, x := range searches {
		if m>>i&1 == 1 {
			s = append(s, x)
		}
	}
	searches = s
}
