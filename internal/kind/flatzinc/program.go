package flatzinc

import (
	"math"
	"slices"

	"github.com/nqsat/nqsat/internal/kind"
)

// A program is what a FlatZinc file says. The model and the verifier share nothing else.
type program struct {
	variables []variable // a constant is one with a single value
	calls     []call
	outputs   []kind.Variable

	objective int   // the variable to optimize, unless sense is 0
	sense     int64 // +1 to minimize, −1 to maximize
}

// A variable is an integer, or a Boolean with the values 0 and 1.
type variable struct {
	name       string
	domain     set
	isBool     bool
	isConstant bool
}

type set struct {
	lo, hi int
	values []int // ascending; nil for all from lo to hi
}

var allIntegers, booleans = set{lo: math.MinInt, hi: math.MaxInt}, set{lo: 0, hi: 1}

func (s set) has(v int) bool {
	_, isListed := slices.BinarySearch(s.values, v)
	return s.lo <= v && v <= s.hi && (s.values == nil || isListed)
}

// An argument is a set, one variable, or an array of variables.
type argument struct {
	shape shape
	vars  []int // places in program.variables
	set   *set
}

type shape uint8

const (
	isScalar shape = iota
	isArray
	isSet
	isArrayOfSets // which no built-in here takes
)

// A call is one constraint.
type call struct {
	name string
	line int
	*builtin
	args []argument // of the built-in itself

	link  link
	truth int // the Boolean variable that is linked
}

// A link ties a built-in to a Boolean variable.
type link uint8

const (
	unlinked link = iota // the built-in must hold
	reified              // it holds exactly if the variable is true
	implied              // it must hold if the variable is true
)
