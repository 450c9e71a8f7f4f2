package notation

import (
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/textio"
)

// An object is a JSON object being read. Its boards stand under a known key, as in
// nqsat's output and clingo's, or else under any. Which it is shows only at its end,
// so they are held until then, but for the long lists of boards.
type object struct {
	*value
	known, others []sketch
	isReport      bool // its other keys are a solver's figures, and need no note
	hasList       bool
	n, row, col   located
}

// parseObject reads on from the opening brace. It makes v a pair, or sends the boards.
func (r *reader) parseObject(v *value, depth int) error {
	o := object{value: v}
	before := r.delivered
	defer func(outer located) { r.side = outer }(r.side)
	if err := r.parseItems(v, '}', func() error { return r.parseMember(&o, depth+1) }); err != nil {
		return err
	}
	if v.atoms != nil {
		o.known, v.fault = append(o.known, v.sketch), nil
	}
	v.syntax = boards
	chosen := o.known
	switch last := r.previous.Problem.N; {
	case r.delivered > before && r.previous.fault == nil && o.n.value != 0 && o.n.value != last:
		v.spoil(textio.Errorf(v.line, "the JSON object says that n is %d, but its board's side is %d", o.n.value, last))
		return nil
	case len(o.known) > 0 && r.wantsRegions:
		for _, s := range slices.CompactFunc(o.others, func(a, b sketch) bool { return a.label == b.label }) {
			chosen = append(chosen, *passedOver(s.line, s.label.text))
		}
	case len(o.known) > 0 || o.hasList:
	case o.row.line != 0 && o.col.line != 0:
		v.syntax, v.numbers = onePair, append(v.numbers, int32(o.row.value), int32(o.col.value))
	case slices.ContainsFunc(o.others, func(s sketch) bool { return s.syntax != skipped }):
		chosen = o.others
	case !o.isReport:
		return r.send(passedOver(v.line, "{…}"))
	}
	for i := range chosen {
		if err := r.send(&chosen[i]); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) parseMember(o *object, depth int) error {
	line := r.Line
	name, err := r.parseString()
	if err == nil {
		err = r.Expect(':')
	}
	key, isList := strings.ToLower(name), r.Peek() == '['
	number, _, isNumber := cutNumber(r.Ahead())
	switch {
	case err != nil:
	case isNumber && key == "n":
		if o.n = (located{number, line}); number > 0 && r.side.line == 0 {
			r.side = o.n
		}
		_, err = r.parseValue(depth)
	case isNumber && key == "row":
		o.row = located{number, line}
		_, err = r.parseValue(depth)
	case isNumber && (key == "col" || key == "column"):
		o.col = located{number, line}
		_, err = r.parseValue(depth)
	case isQuote(r.Peek()) && (key == "status" || key == "result"):
		name, err = r.parseString()
		r.noteVerdict(name)
		o.isReport = true
	case r.wantsRegions && key != "regions":
		return r.parseOther(o, label{line: line, text: name}, depth)
	case (key == "solution" || key == "solutions") && r.AcceptName("null"):
		r.noteVerdict("no solution")
		o.isReport = true
	case r.wantsRegions, key == "solution":
		return r.parseHeld(&o.known, label{}, depth)
	case isList && (key == "solutions" || name == "Call" || name == "Witnesses" || name == "Value" ||
		r.form == AnyCells && key == "queens" || r.form == TwoArmies && (key == "white" || key == "black")):
		return r.parseList(o, key, depth)
	default:
		return r.parseOther(o, label{line: line, text: name}, depth)
	}
	return err
}

// parseList reads a list under a known key. It sends boards as they come. The cells of an
// army, which may be none, go to the object, with the key for their predicate.
func (r *reader) parseList(o *object, key string, depth int) error {
	list, err := r.parseValue(depth)
	if err != nil {
		return err
	}
	isEmpty := list.syntax == nothing && len(list.words) == 0
	isCells := list.fault == nil && (isEmpty || list.syntax == pairs && list.cells != nil)
	switch {
	case key == "white", key == "black", key == "queens" && isCells:
		if !isCells {
			o.spoil(textio.Errorf(list.line, "each cell of %q must be [row, column]", key))
		}
		o.syntax, o.fromOne = pairs, true
		o.setAtoms(key, list.cells)
		return nil
	case key == "solutions" && isEmpty:
		o.hasList = true
		r.noteVerdict("no solution")
		return nil
	}
	o.hasList = true
	return r.sendValue(list)
}

// parseHeld reads a value, and keeps its boards in held, under the label if there is one.
func (r *reader) parseHeld(held *[]sketch, l label, depth int) error {
	defer func(held *[]sketch, l label) { r.held, r.label = held, l }(r.held, r.label)
	if r.held = held; l.line != 0 {
		r.label = l
	}
	isList := r.atValue()
	v, err := r.parseValue(depth)
	if err != nil {
		return err
	}
	if r.wantsRegions && !isList && len(v.words) == 1 {
		v.rows, v.words = r.packedRows(v.words[0]), nil
	}
	switch {
	case isList:
	case v.rows != nil:
		v.syntax = grid
	case l.line != 0:
		return nil
	default:
		v.syntax = nothing
		v.spoil(textio.Errorf(v.line, "expected a board in brackets"))
	}
	return r.sendValue(v)
}

// parseOther reads what stands under a key that is not known. Any short list or string
// would pass for a board too small to have a solution, so those are passed over, unless
// the object has nothing else.
func (r *reader) parseOther(o *object, key label, depth int) error {
	before := len(o.others)
	if err := r.parseHeld(&o.others, key, depth); err != nil {
		return err
	}
	if len(o.others) == before+1 {
		s := &o.others[before]
		r.SkipFiller()
		isAlone := before == 0 && !o.isReport && r.Peek() == '}'
		isTiny := s.fault == nil && max(len(s.numbers), len(s.rows)) < 4 && s.count == 0 && !isAlone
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
	return r.hold(&o.others, passedOver(key.line, key.text))
}
