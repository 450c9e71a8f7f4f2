package notation

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

const (
	maxFaultsInARow = 100 // after which the text is taken to hold no boards
	maxHeld         = 1_000_000
)

// A reader walks through a text.
type reader struct {
	*scan.Scanner

	// What the caller asks for.
	wantsProblem bool // as opposed to solutions
	wantsRegions bool // the problem's cells are labels, not marks
	form         Form
	expectedSide int // 0 if unknown
	notes        textio.Notes
	deliver      func(*found) error

	// What the text so far leaves for the rest.
	headings
	table                   header    // of the records being read
	rowWidth                int       // for regions: how many fields a row has
	held                    *[]sketch // if set, sketches wait here until it is known that they are wanted
	delivered, faultsInARow int
	previous                found   // the last board
	mayRepeat               bool    // the next board may be another view of it
	base                    located // that the last pairs showed

	// Reused from one board to the next.
	fields []string
	values [maxDepth + 1]value
}

// A located number knows its line, which is 0 if the text has not given it.
type located struct{ value, line int }

// A syntax is a way to write a board down.
type syntax uint8

const (
	nothing syntax = iota
	skipped        // text that is passed over, which the label has
	boards         // a list of boards, each of which has its own sketch
	onePair        // {"row": 1, "col": 2}, in numbers
	data
	columns
	pairs
	squares
	fen // this and the next are drawings
	grid
)

// A found is a board, or a fault in its place.
type found struct {
	line   int
	label  label
	syntax syntax
	fault  error

	Regions
	black        []board.Cell
	doubt        string // if it does not show its queens as Q: what a heading could say of it
	onChessboard bool   // nothing gives its side, which is taken to be 8
}

// A sketch is a block of text that is parsed. Interpreting it fills in its board, which
// only a data file and a FEN have already.
type sketch struct {
	found
	numbers []int32 // the columns
	layout          // of a grid

	// Pairs and squares, as they are written.
	cells       []board.Cell            // those without a predicate
	atoms       map[string][]board.Cell // the others, by predicate in lower case
	count       int                     // of both
	least, most located                 // of their numbers
	side        int                     // the largest that an atom gives
	parted      bool                    // a slash stands among them
	fromOne     bool                    // they are written as nqsat writes them
	unsigned    bool                    // some square has no Q before it
}

// spoil keeps the first fault of meaning. Unlike one of syntax, it does not stop the parser.
func (s *sketch) spoil(fault error) { s.fault = cmp.Or(s.fault, fault) }

// A fatal error ends the reading. Any other costs one board.
type fatal struct{ error }

func (f fatal) Unwrap() error { return f.error }

// A cutOff error is found at the start of the next board, which is left to be read.
type cutOff struct{ error }

func (c cutOff) Unwrap() error { return c.error }

func (r *reader) readAll(in io.Reader) (err error) {
	if r.Scanner, err = scan.New(in); err != nil {
		return err
	}
	if err = r.refuseForeign(); r.wantsRegions {
		r.rowWidth = r.commonWidth()
	}
	for err == nil && !r.AtEnd() {
		start := r.Line
		if err = r.readBlock(); err != nil {
			err = r.resume(start, err)
		}
		if r.label.used {
			r.label = label{}
		}
	}
	if err == nil {
		err = r.dropLabel("")
	}
	switch {
	case r.Err != nil && !errors.Is(err, errStopped):
		return r.Err // a text that breaks off looks malformed: name the cause, not the effect
	case err != nil, r.delivered > 0:
		return err
	}
	return r.noBoardError()
}

// resume reports the block that starts at the given line, and moves on to where the next may start.
func (r *reader) resume(start int, fault error) error {
	if _, isFatal := errors.AsType[fatal](fault); isFatal {
		return fault
	}
	err := r.send(&sketch{found: found{line: start, fault: fault}})
	if _, isCutOff := errors.AsType[cutOff](fault); !isCutOff && err == nil {
		r.SkipLine()
	}
	return err
}

// passedOver stands for text that is not read.
func passedOver(line int, text string) *sketch {
	return &sketch{found: found{line: line, syntax: skipped, label: label{line: line, text: scan.Head(text, 64)}}}
}

// send interprets a sketch and hands the board over. It returns only fatal errors.
func (r *reader) send(s *sketch) error {
	if s.label.line == 0 {
		s.label = r.label
	}
	switch {
	case r.Err != nil && r.AtEnd():
		return fatal{r.Err}
	case r.held != nil:
		return r.hold(r.held, s)
	case s.syntax == skipped:
		r.firstPassed = cmp.Or(r.firstPassed, s.label)
		r.notes.PassOver(s.line, []byte(s.label.text))
		return nil
	case s.fault == nil:
		s.fault = r.interpret(s)
	}
	isRepeat := r.mayRepeat && s.fault == nil && isOtherView(&r.previous, &s.found)
	r.previous, r.mayRepeat = s.found, s.fault == nil && !isRepeat
	r.label.used, r.lastLabel, r.nextSide = true, cmp.Or(s.label.text, r.lastLabel), located{}
	switch {
	case isRepeat:
		return nil
	case s.fault == nil:
		r.faultsInARow = 0
		r.MarkProgress()
	case r.faultsInARow == maxFaultsInARow:
		return fatal{textio.Errorf(s.line, "over %d boards in a row cannot be read, so the rest is left unread",
			maxFaultsInARow)}
	default:
		r.faultsInARow++
	}
	r.delivered++
	if err := r.deliver(&r.previous); err != nil {
		return fatal{err}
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
