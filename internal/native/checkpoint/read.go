package checkpoint

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

var (
	errDamaged   = errors.New("damaged checkpoint")
	errHeaderCut = errors.New("the checkpoint ends inside its header, so it holds no work: delete it, and begin again")
)

// A reader reads one file.
type reader struct {
	*lines
	header    header
	headerSum uint32
	// needsEnding says that the last line is whole but for its line ending.
	// Any other unended line is torn.
	needsEnding bool
}

// newReader reads the header.
func newReader(in io.Reader) (*reader, error) {
	l, err := newLines(in)
	if err != nil {
		return nil, err
	}
	r := &reader{lines: l}
	if err = r.readMagic(); err == nil {
		err = r.readHeader()
	}
	if errors.Is(err, io.EOF) {
		return nil, errHeaderCut
	}
	return r, err
}

func (r *reader) readMagic() error {
	if err := r.next(); err != nil {
		return err
	}
	if r.isUnended() && strings.HasPrefix(magic, r.text()) {
		return io.EOF
	}
	found, isOurs := strings.CutPrefix(r.text(), magic+" ")
	version, err := strconv.ParseUint(found, 10, 16)
	switch r.header.goal = goal(version); {
	case !isOurs || err != nil:
		return fmt.Errorf("not a checkpoint: it starts with %s, not %q", textio.Quote(r.scanner.Bytes()), magic)
	case r.header.goal != counting && r.header.goal != deciding:
		return fmt.Errorf("checkpoint format %s is unknown: a later release of nqsat may read it", found)
	}
	return nil
}

func (r *reader) readHeader() error {
	for {
		if err := r.next(); err != nil {
			return err
		}
		if r.words[0] == "checksum" {
			return r.checkHeader()
		}
		if r.isUnended() {
			return io.EOF
		}
		if !r.header.add(r.words[0], r.words[1:]) {
			return r.damagedHeader(textio.Quote(r.text()) + " does not belong here in the header")
		}
	}
}

// add takes in one line of the header, and reports whether it makes sense.
func (h *header) add(key string, values []string) bool {
	if key == "plan" && len(values) > 0 {
		h.planID, values = values[0], values[1:]
	}
	var v []int
	for _, text := range values {
		number, ok := parseNumber(text)
		if !ok {
			return false
		}
		v = append(v, number)
	}
	p := &h.problem
	switch is := func(name string, count int) bool { return key == name && len(v) == count }; {
	case is("n", 1) && p.N == 0:
		p.N = v[0]
	case is("queen", 2):
		return appendInOrder(&p.Queens, board.Cell{Row: v[0] - 1, Col: v[1] - 1}, compareCells)
	case is("blocked", 2):
		return appendInOrder(&p.Blocked, board.Cell{Row: v[0] - 1, Col: v[1] - 1}, compareCells)
	case is("falling", 1), is("rising", 1):
		return appendInOrder(&p.Excluded, board.Diagonal{Rising: key == "rising", Index: v[0]}, compareDiagonals)
	case is("plan", 1):
		h.planUnits = v[0]
	case is("shard", 3):
		h.shard, h.shardUnits = Shard{v[0], v[1]}, v[2]
	default:
		return false
	}
	return true
}

// appendInOrder appends an item, and reports whether the list still rises.
func appendInOrder[T any](list *[]T, item T, compare func(a, b T) int) bool {
	*list = append(*list, item)
	return len(*list) == 1 || compare((*list)[len(*list)-2], item) < 0
}

// checkHeader compares the header, as it was understood, with its checksum.
func (r *reader) checkHeader() error {
	_, r.headerSum = r.header.text()
	switch want := fmt.Sprintf("checksum %08x", r.headerSum); {
	case r.text() == want:
		r.needsEnding = r.isUnended()
	case r.isUnended() && strings.HasPrefix(want, r.text()):
		return io.EOF
	default:
		return r.damagedHeader("the header does not match its checksum")
	}
	if err := r.header.problem.Validate(); err != nil {
		return r.damagedHeader(err.Error())
	}
	if err := r.header.shard.Validate(); err != nil {
		return r.damagedHeader(err.Error())
	}
	return nil
}

func (r *reader) damagedHeader(cause string) error {
	return textio.Errorf(r.number, "%w: %s; restore the file, or delete it and begin again", errDamaged, cause)
}

// readRecords passes each record to add. It leaves out a torn last one.
func (r *reader) readRecords(add func(record) error) error {
	var want []byte
	for {
		if err := r.next(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		rec, ok := r.header.parseRecord(r.words)
		want = r.header.appendRecord(want[:0], r.headerSum, rec)
		switch text := r.text(); {
		case ok && text == string(want[:len(want)-1]):
			r.needsEnding = r.isUnended()
			if err := add(rec); err != nil {
				return &textio.LineError{Line: r.number, Err: err}
			}
		case r.isUnended() && (ok && strings.HasPrefix(string(want), text) || r.header.startsUnits(text)):
			return nil
		case strings.Contains(text, magic):
			return textio.Errorf(r.number, "a second checkpoint starts here: keep each in a file of its own")
		default:
			return textio.Errorf(r.number,
				"%w: %s is no record with a matching checksum; delete this line, and its unit is done again",
				errDamaged, textio.Quote(text))
		}
	}
}

// repair says, once all is read, how to make the text fit for more records: cut
// so many bytes off its end, and then add the ending.
func (r *reader) repair() (cut int, ending string) {
	if r.needsEnding {
		return r.zeros, "\n"
	}
	return r.unended, ""
}
