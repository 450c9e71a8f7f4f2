package encode

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/decimal"
	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

const (
	// keptComments is how many of the opening comments are kept, beside nqsat's own.
	keptComments = 1000

	// maxDescription bounds the memory of nqsat's own comments. The largest board takes less.
	maxDescription = 1 << 30

	maxReadWeights = 2_000_000
)

func tooLarge(limit int, unit string) error {
	return fmt.Errorf("the formula is %w: the limit is %d %s", board.ErrTooLarge, limit, unit)
}

// openingComment reads a comment that stands before the first constraint.
func (r *reader) openingComment(comment []byte) error {
	if isForCounters, err := r.counterComment(comment); isForCounters {
		return err
	}
	text := bytes.TrimSpace(comment[1:])
	switch {
	case dimacs.StartsWith(text, "nqsat"):
		return r.ownComment(string(text))
	case len(r.Comments) >= keptComments:
		return nil
	}
	r.Comments = append(r.Comments, string(text))
	if comment[0] == '*' && r.Format == "" && bytes.HasPrefix(text, []byte("#")) {
		return r.opbHeader(string(text))
	}
	return nil
}

func (r *reader) opbHeader(text string) error {
	line := strings.ReplaceAll(tidy(text), " =", "=")
	if !strings.HasPrefix(line, "#variable=") {
		return nil
	}
	r.Format = OPB
	var vars, constraints int64
	if _, err := fmt.Sscanf(line, "#variable=%d #constraint=%d", &vars, &constraints); err != nil ||
		min(vars, constraints) < 0 {
		return fmt.Errorf(`the header is %s, but must start "#variable= VARIABLES #constraint= CONSTRAINTS"`,
			textio.Quote(text))
	}
	return r.state(vars, constraints)
}

// ownComment reads one that starts with "nqsat".
func (r *reader) ownComment(text string) error {
	// The charge for each line bounds their number too. Only the full lines of a list come in millions.
	const overhead, shortestFull = 256, 32
	if r.described += len(text) + overhead; len(text) < shortestFull {
		r.described += maxDescription / 10_000
	}
	if r.described > maxDescription {
		return fmt.Errorf("the comments that start with nqsat are %w: no export has so many", board.ErrTooLarge)
	}
	r.Comments = append(r.Comments, text)
	switch line := tidy(text); {
	case strings.HasPrefix(line, "nqsat wcnf"):
		r.Format = WCNF
		var vars, constraints int64
		if _, err := fmt.Sscanf(line, "nqsat wcnf %d %d", &vars, &constraints); err != nil ||
			min(vars, constraints) < 0 {
			return fmt.Errorf(`the comment is %s, but must be "nqsat wcnf VARIABLES CLAUSES"`, textio.Quote(text))
		}
		return r.state(vars, constraints)
	case strings.HasPrefix(line, "nqsat offset"):
		if _, err := fmt.Sscanf(line, "nqsat offset %d", &r.offset); err != nil {
			return fmt.Errorf(`the comment is %s, but must be "nqsat offset NUMBER"`, textio.Quote(text))
		}
		return nil
	}
	return r.cells.Add(text)
}

func tidy(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }

// laterComment reads a comment that stands after a header or a constraint.
func (r *reader) laterComment(comment []byte) error {
	_, err := r.counterComment(comment)
	return err
}

// counterComment reads a projection header or a weight, and reports whether the comment is one.
func (r *reader) counterComment(comment []byte) (isOne bool, err error) {
	text := bytes.TrimSpace(comment[1:])
	if dimacs.StartsWith(text, "p") {
		switch text = bytes.TrimSpace(text[1:]); {
		case dimacs.StartsWith(text, "show"):
			return true, r.readProjection(strings.Fields(string(text))[1:])
		case dimacs.StartsWith(text, "weight"):
			return true, r.readWeight(strings.Fields(string(text))[1:])
		}
	} else if dimacs.StartsWith(text, "ind") {
		if text = bytes.TrimSpace(text[3:]); len(text) > 0 && bytes.ContainsAny(text[:1], "-0123456789") {
			return true, r.readProjection(strings.Fields(string(text)))
		}
	}
	return false, nil
}

// readProjection adds a header's variables to those of earlier ones.
func (r *reader) readProjection(words []string) error {
	if len(words) == 0 || words[len(words)-1] != "0" {
		return errors.New("the projection header has no closing 0")
	}
	if r.Projection == nil {
		r.Projection = []Lit{}
	}
	if len(r.Projection)+len(words)-1 > 2*maxProjected { // each may be named in both styles
		return tooLarge(2*maxProjected, "variables in projection headers")
	}
	for _, word := range words[:len(words)-1] {
		v, err := strconv.ParseUint(word, 10, 31)
		if err != nil || v == 0 {
			return fmt.Errorf("%s in the projection header is not a variable", textio.Quote(word))
		}
		r.Projection = append(r.Projection, Lit(v))
		r.noteInComment(Lit(v))
	}
	return nil
}

// readWeight reads LITERAL WEIGHT 0. Many files leave the 0 out.
func (r *reader) readWeight(words []string) error {
	if len(words) != 2 && (len(words) != 3 || words[2] != "0") {
		return errors.New(`a weight must be given as "c p weight LITERAL WEIGHT 0"`)
	}
	number, err := strconv.ParseInt(words[0], 10, 31)
	if err != nil || number == 0 {
		return fmt.Errorf("%s is given a weight, but is not a literal", textio.Quote(words[0]))
	}
	l := Lit(number)
	if r.weightLines++; r.weightLines > maxReadWeights {
		return tooLarge(maxReadWeights, "weights")
	}
	earlier, isRepeated := r.weights[l]
	if isRepeated && earlier.text == words[1] {
		return nil
	}
	weight, ok := decimal.Parse(words[1])
	if !ok {
		return fmt.Errorf("%s is not a weight such as 0.25, 1e-3 or 1/3", textio.Quote(words[1]))
	}
	if isRepeated && earlier.Cmp(weight) != 0 {
		return fmt.Errorf("literal %d has another weight at line %d", l, earlier.line)
	}
	r.weights[l] = statedWeight{weight, words[1], r.words.Line()}
	r.noteInComment(l.Var())
	return nil
}

type statedWeight struct {
	*big.Rat
	text string
	line int
}

// noteInComment keeps the highest variable that a comment names, to be checked at the end.
func (r *reader) noteInComment(v Lit) {
	if v > r.commentTop {
		r.commentTop, r.commentLine = v, r.words.Line()
	}
}

// addWeights follows the format of the Model Counting Competition 2021: a lone weight
// is a probability, so the negation gets the rest of 1.
func (r *reader) addWeights() error {
	one := big.NewRat(1, 1)
	for _, l := range slices.Sorted(maps.Keys(r.weights)) {
		w := r.weights[l]
		r.Formula.Weigh(l, w.Rat)
		if _, ok := r.weights[-l]; ok {
			continue
		}
		if w.Sign() < 0 || w.Cmp(one) > 0 {
			return textio.Errorf(w.line, "the weight of literal %d is not from 0 to 1, so %d needs a weight too", l, -l)
		}
		r.Formula.Weigh(-l, new(big.Rat).Sub(one, w.Rat))
	}
	return nil
}
