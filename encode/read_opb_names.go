package encode

import (
	"bytes"
	"math/bits"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

// opbNames numbers the variables of an OPB file. For as long as they are like x7,
// each has its own number. From the first other name on, all of them go by name.
type opbNames struct {
	letter  byte     // "x" or "X", as the file has it
	seen    []uint64 // a bit for each number
	numbers map[string]Lit
}

// startsName reports whether the token can be a variable.
func (o *opbReader) startsName() bool {
	first, _ := utf8.DecodeRune(o.token)
	return first == '_' || unicode.IsLetter(first)
}

// numberOf returns 7 for "x7", and 0 for a name of another form.
func numberOf(name []byte) int64 {
	if len(name) < 2 || name[0]|' ' != 'x' || name[1] == '0' {
		return 0
	}
	v, _ := dimacs.Number(name[1:])
	return v
}

// variable returns the one that the token names.
func (o *opbReader) variable() (Lit, error) {
	v := numberOf(o.token)
	if v == 0 && len(o.rest) > 0 && o.rest[0] == '-' {
		return 0, o.errorf(`%s may be one name or a difference: put spaces around the "-", or rename it`,
			textio.Quote(string(o.token)+string(o.rest)))
	}
	if v == 0 || o.numbers != nil {
		return o.named()
	}
	if o.letter == 0 {
		o.letter = o.token[0]
	}
	switch {
	case o.token[0] != o.letter:
		return 0, o.errorf(`%s may or may not be "%c%d": write all such names in one letter case`,
			textio.Quote(o.token), o.letter, v)
	case o.statedVars >= 0 && v > int64(o.statedVars):
		return 0, o.errorf("x%d is beyond the %d variables that the header states", v, o.statedVars)
	}
	if err := o.use(v); err != nil {
		return 0, err
	}
	for int(v/64) >= len(o.seen) {
		o.seen = append(o.seen, 0)
	}
	o.seen[v/64] |= 1 << (v % 64)
	return Lit(v), nil
}

func (o *opbReader) named() (Lit, error) {
	if o.numbers == nil {
		o.nameTheNumbered()
	}
	if v, ok := o.numbers[string(o.token)]; ok {
		return v, nil
	}
	switch {
	case !utf8.Valid(o.token) || bytes.ContainsFunc(o.token, func(r rune) bool { return !unicode.IsPrint(r) }):
		return 0, o.words.Refuse(o.token, "the name %s has a character that cannot be printed")
	case len(o.Names) == o.statedVars:
		return 0, o.errorf("%s is beyond the %d variables that the header states", textio.Quote(o.token), o.statedVars)
	}
	v := o.addName(string(o.token))
	return v, o.use(int64(v))
}

func (o *opbReader) addName(name string) Lit {
	o.Names = append(o.Names, name)
	o.numbers[name] = Lit(len(o.Names))
	return Lit(len(o.Names))
}

// nameTheNumbered closes the gaps between the numbers so far, which now stand for no
// variables. It keeps their order, so the stored clauses stay sorted.
func (o *opbReader) nameTheNumbered() {
	o.numbers = map[string]Lit{}
	renumbered := map[Lit]Lit{}
	for i, word := range o.seen {
		for ; word != 0; word &= word - 1 {
			old := 64*i + bits.TrailingZeros64(word)
			v := o.addName(string(rune(o.letter)) + strconv.Itoa(old))
			renumbered[Lit(old)], renumbered[Lit(-old)] = v, -v
		}
	}
	for _, lits := range [][]Lit{o.Formula.lits, o.factors} {
		for i, l := range lits {
			lits[i] = renumbered[l]
		}
	}
	o.Formula.vars = len(o.Names)
}
