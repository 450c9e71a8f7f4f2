package notation

import (
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

const maxHeld = 1_000_000

// An object is a JSON object being read. Its boards stand under a known key, as in
// nqsat's output and clingo's, or else under any. Which it is shows only at its end,
// so they are held until then, but for the long lists of boards.
type object struct {
	known, others []sketch
	armies        *sketch
	isReport      bool // its other keys are a solver's figures, and need no note
	hasList       bool
	numbers       [3]scan.Located // under "n", "row" and "col"
}

// parseObject reads on from the opening brace. It makes v a pair, or sends the boards.
func (r *reader) parseObject(v *value, depth int) error {
	var o object
	outerSide, outerLabel, before := r.side, r.label, r.delivered
	defer func() { r.side, r.label.used = outerSide, r.label.used || r.delivered > before }()
	if err := r.parseItems(v, '}', func() error { return r.parseMember(&o, depth) }); err != nil {
		return err
	}
	if o.armies != nil {
		o.known = append(o.known, *o.armies)
	}
	v.syntax = boards
	chosen := o.others
	switch n, row, col := o.numbers[0], o.numbers[1], o.numbers[2]; {
	case o.hasList && n.Value != 0 && r.delivered > before && r.lastSide != n.Value:
		v.spoil(textio.Errorf(v.line, "the JSON object says that n is %d, but its board's side is %d", n.Value, r.lastSide))
		return nil
	case len(o.known) > 0 && r.wantsRegions:
		chosen = o.known
		for _, s := range slices.CompactFunc(o.others, func(a, b sketch) bool { return a.label == b.label }) {
			chosen = append(chosen, sketch{line: s.line, label: s.label, syntax: skipped})
		}
	case len(o.known) > 0 || o.hasList:
		chosen = o.known
	case row.Line != 0 && col.Line != 0:
		v.syntax, v.numbers = onePair, append(v.numbers, int32(row.Value), int32(col.Value))
		return nil
	case !slices.ContainsFunc(o.others, func(s sketch) bool { return s.syntax != skipped }):
		if o.isReport {
			return nil
		}
		return r.passOver(v.line, []byte("{…}"))
	}
	for i := range chosen {
		if err := r.send(&chosen[i]); err != nil {
			return err
		}
	}
	r.label = outerLabel
	return nil
}

func (r *reader) parseMember(o *object, depth int) error {
	line := r.Line
	written, err := r.parseString()
	if err != nil {
		return err
	}
	name := string(written)
	key := strings.ToLower(name)
	if err := r.Expect(':'); err != nil {
		return err
	}
	number, digits := scan.LeadingNumber(r.Ahead())
	switch isNumber := 0 < digits && digits <= scan.MaxDigits; {
	case isNumber && (key == "n" || key == "row" || key == "col" || key == "column"):
		o.numbers[strings.IndexByte("nrc", key[0])] = scan.Located{Value: number, Line: line}
		if key == "n" && number > 0 && r.side.Line == 0 {
			r.side = o.numbers[0]
		}
		_, err = r.parseValue(depth + 1)
		return err
	case isQuote(r.Peek()) && (key == "status" || key == "result"):
		verdict, err := r.parseString()
		r.noteVerdict(verdict)
		o.isReport = true
		return err
	case r.wantsRegions && key == "regions":
		return r.parseHeld(&o.known, label{}, depth)
	case r.wantsRegions:
	case (key == "solution" || key == "solutions") && r.AcceptName("null"):
		r.noteVerdict([]byte("no solution"))
		o.isReport = true
		return nil
	case r.Peek() == '[' && (key == "solutions" || name == "Call" || name == "Witnesses" || name == "Value"):
		o.hasList = true
		return r.parseList(key, depth)
	case key == "solution":
		return r.parseHeld(&o.known, label{}, depth)
	case r.Peek() == '[' && (r.form == AnyCells && key == "queens" ||
		r.form == TwoArmies && (key == "white" || key == "black")):
		return r.parseArmy(o, key, depth)
	}
	return r.parseOther(o, label{line: line, text: name}, depth)
}

// parseList sends the boards of a list as they come.
func (r *reader) parseList(key string, depth int) error {
	v, err := r.parseValue(depth + 1)
	if err != nil {
		return err
	}
	if key == "solutions" && v.syntax == nothing && len(v.words) == 0 {
		r.noteVerdict([]byte("no solution"))
		return nil
	}
	r.isUnderKnownKey = true
	return r.sendValue(v)
}

// parseHeld reads a value, and keeps its boards in held, under the label if there is one.
func (r *reader) parseHeld(held *[]sketch, l label, depth int) error {
	outerHeld, outerLabel := r.held, r.label
	defer func() { r.held, r.label = outerHeld, outerLabel }()
	if r.held = held; l.line != 0 {
		r.label = l
	} else {
		r.isUnderKnownKey = true
	}
	isList := r.atValue()
	v, err := r.parseValue(depth + 1)
	if err != nil || !isList && l.line != 0 && !r.wantsRegions {
		return err
	}
	if r.wantsRegions && !isList && len(v.words) == 1 {
		v.syntax, v.rows, v.words = grid, r.packedRows([]byte(v.words[0])), nil
	}
	if v.syntax == grid && len(v.rows) == 0 || !isList && v.syntax != grid {
		v.syntax = nothing
		v.spoil(textio.Errorf(v.line, "expected a board in brackets"))
	}
	return r.sendValue(v)
}

// parseOther reads what stands under a key that is not known. Any short list or string
// would pass for a board too small to have a solution, so those are passed over.
func (r *reader) parseOther(o *object, key label, depth int) error {
	before := len(o.others)
	if err := r.parseHeld(&o.others, key, depth); err != nil {
		return err
	}
	if len(o.others) == before+1 {
		s := &o.others[before]
		isTiny := s.fault == nil && max(len(s.numbers), len(s.rows)) < 4 && s.count == 0 &&
			!hasOnlyKeywords([]byte(key.text))
		if r.wantsRegions {
			isTiny = s.syntax != grid || len(s.rows) == 0 || len(s.rows) > 2 && len(s.rows[0].fields) <= 2
		}
		if s.syntax == nothing || isTiny && s.syntax != skipped {
			o.others = o.others[:before]
		}
	}
	if len(o.others) > before {
		return nil
	}
	return r.hold(&o.others, &sketch{line: key.line, label: key, syntax: skipped})
}

// parseArmy reads a list of cells under a key of nqsat's own, where it may be empty.
func (r *reader) parseArmy(o *object, key string, depth int) error {
	v, err := r.parseValue(depth + 1)
	if err != nil {
		return err
	}
	if r.form == AnyCells && v.syntax != pairs && v.syntax != nothing {
		o.hasList = true
		return r.sendValue(v)
	}
	if o.armies == nil {
		o.armies = &sketch{line: r.values[depth].line, syntax: pairs, fromOne: true, cells: map[string]*[]board.Cell{}}
	}
	if v.cells[""] == nil && (v.syntax != nothing || len(v.words) > 0) || v.syntax == squares || v.fault != nil {
		o.armies.fault = textio.Errorf(v.line, "each cell of %q must be [row, column]", key)
	}
	if o.armies.cells[key] = v.cells[""]; v.cells[""] == nil {
		o.armies.cells[key] = new([]board.Cell)
	}
	return nil
}

// hold keeps a sketch, whose numbers are in a buffer that is reused.
func (r *reader) hold(held *[]sketch, s *sketch) error {
	if len(*held) == maxHeld {
		return fatal{r.Errorf(`the JSON object is %w: the limit is %d values, unless they stand under "solutions"`,
			board.ErrTooLarge, maxHeld)}
	}
	*held = append(*held, *s)
	(*held)[len(*held)-1].numbers = slices.Clone(s.numbers)
	return nil
}
