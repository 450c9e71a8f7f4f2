package varmap

import (
	"bytes"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

// maxItems bounds a list: it is as many as the largest board has rows.
const maxItems = 10_000_000

// ErrNoMap means that a file is not one of nqsat's exports of a board.
var ErrNoMap = errors.New("no nqsat comments describe the problem")

// Read returns the map in the comments that open an exported file, of any
// format. Comments of other tools are passed over. A DIMACS, KNF or WCNF file is
// read to its end, so that a damaged one is noticed.
func Read(r io.Reader) (*Map, error) {
	text, err := textio.Text(r)
	if err != nil {
		return nil, err
	}
	var p Parser
	words, isWCNF, opbVars := dimacs.NewScanner(text), false, 0
	next, isOPB, err := words.ReadOpeningComments(false, func(comment []byte) error {
		text := bytes.TrimSpace(comment[1:])
		if dimacs.StartsWith(text, "#variable=") && opbVars == 0 {
			_, _ = fmt.Sscan(string(text[len("#variable="):]), &opbVars) // it stays unknown if the header is damaged
		}
		if !dimacs.StartsWith(text, "nqsat") {
			return nil
		}
		isWCNF = isWCNF || dimacs.StartsWith(bytes.TrimSpace(text[len("nqsat"):]), "wcnf")
		return p.Add(string(text))
	})
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	m, err := p.Map()
	switch {
	case err != nil:
		return nil, &textio.LineError{Line: words.Line(), Err: err}
	case m == nil && textio.IsBinary(next):
		return nil, textio.ErrBinary
	case m == nil:
		return nil, ErrNoMap
	case isOPB:
		m.FileVars = max(opbVars, 0)
		return m, nil
	case isWCNF:
		words.Unread(next)
		return m, m.readClauses(dimacs.Headerless(words, dimacs.WCNF))
	case !dimacs.Is(next, "p"):
		return nil, dimacs.ErrNoHeader
	}
	return m, m.readAfterP(words)
}

func (m *Map) readAfterP(words *dimacs.Scanner) error {
	format, _ := words.WordOnLine() // a failed read fails again below
	if dimacs.Is(format, "inccnf") {
		return m.readICNF(words)
	}
	words.Unread(format)
	body, err := dimacs.AfterP(words)
	if err != nil {
		return err
	}
	if m.FileVars = body.Vars; body.Vars < m.Vars() {
		return textio.Errorf(words.Line(), "the header has %d variables, but the nqsat comments describe %d",
			body.Vars, m.Vars())
	}
	return m.readClauses(body)
}

func (m *Map) readClauses(body *dimacs.Reader) error {
	for {
		clause, err := body.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for _, l := range clause {
			m.FileVars = max(m.FileVars, int(l), int(-l))
		}
	}
}

// readICNF only looks for the highest variable, since the format has no count to check.
func (m *Map) readICNF(words *dimacs.Scanner) error {
	for {
		word, err := words.Word()
		if err == nil && dimacs.IsComment(word) {
			err = words.SkipLine()
		} else if l, _ := dimacs.Number(word); max(l, -l) <= dimacs.MaxVar {
			m.FileVars = max(m.FileVars, int(l), int(-l))
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// A Parser builds a Map from comments, one at a time. The zero value is ready.
type Parser struct {
	m     *Map // nil until the comment that gives the format
	sum   hash.Hash32
	ended bool
}

// Map returns what the comments describe, or nil if none was nqsat's.
func (p *Parser) Map() (*Map, error) {
	if p.m != nil && !p.ended {
		return nil, errors.New("the nqsat comments are cut off")
	}
	return p.m, nil
}

// Add takes the text of a comment, without its marker.
func (p *Parser) Add(comment string) error {
	fields := strings.Fields(comment)
	if len(fields) < 3 || !strings.EqualFold(fields[0], "nqsat") {
		return nil
	}
	if !strings.EqualFold(fields[1], "labels") { // the user's own words
		fields = strings.Fields(strings.ToLower(comment))
	}
	if fields[1] = strings.ToLower(fields[1]); p.ended { // version 1 has this one line after its end
		p.m.Reduced = p.m.Reduced || fields[1] == "symmetry"
		return nil
	}
	if p.m == nil && fields[1] != "format" {
		return nil
	}
	if p.m == nil {
		p.m, p.sum = new(Map), crc32.NewIEEE()
	}
	if fields[1] != "end" {
		addToSum(p.sum, strings.Join(fields[1:], " "))
		return p.m.parseLine(fields[1], fields[2:])
	}
	if p.ended = true; fields[2] != fmt.Sprintf("%08x", p.sum.Sum32()) {
		return errors.New("the nqsat comments were changed or damaged: their checksum does not match")
	}
	return p.m.validate()
}

func (m *Map) parseLine(key string, values []string) (err error) {
	if m.Puzzle != nil {
		if known, err := m.Puzzle.parseLine(key, values); known {
			return err
		}
	}
	switch key {
	case "format":
		if version, _ := parseNumber(values[0]); version < 1 || version > newestVersion {
			err = errors.New("this format version needs a newer nqsat")
		}
	case "puzzle":
		m.Puzzle = &Puzzle{Name: values[0]}
	case "symmetry":
		m.Reduced = true
	case "n":
		m.Problem.N, err = parseNumber(values[0])
	case "numbering":
		m.Presolved = values[0] == "presolved"
	case "queens":
		err = parseList(&m.Problem.Queens, values, parseCell)
	case "blocked":
		err = parseList(&m.Problem.Blocked, values, parseCell)
	case "excluded":
		err = parseList(&m.Problem.Excluded, values, parseDiagonal)
	case "cells":
		err = parseList(&m.Open, values, parseCell)
	default:
		err = fmt.Errorf("unknown nqsat comment %s", textio.Quote(key))
	}
	return err
}

func (m *Map) validate() error {
	if err := m.Problem.Validate(); err != nil {
		return err
	}
	return board.Problem{N: m.Problem.N, Queens: m.Open}.Validate()
}

func parseList[T any](list *[]T, values []string, parse func(string) (T, error)) error {
	if len(*list)+len(values) > maxItems {
		return fmt.Errorf("the list is %w: the limit is %d items", board.ErrTooLarge, maxItems)
	}
	for _, value := range values {
		item, err := parse(value)
		if err != nil {
			return err
		}
		*list = append(*list, item)
	}
	return nil
}

func parseNumber(text string) (int, error) {
	number, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%s is not a number in range", textio.Quote(text))
	}
	return int(number), nil
}

func parseCell(text string) (board.Cell, error) {
	rowText, colText, _ := strings.Cut(text, ",")
	row, err := parseNumber(rowText)
	if err != nil {
		return board.Cell{}, err
	}
	col, err := parseNumber(colText)
	return board.Cell{Row: row - 1, Col: col - 1}, err
}

func parseDiagonal(text string) (board.Diagonal, error) {
	if text[0] != 'r' && text[0] != 'f' {
		return board.Diagonal{}, fmt.Errorf("%s is not a diagonal", textio.Quote(text))
	}
	index, err := parseNumber(text[1:])
	return board.Diagonal{Rising: text[0] == 'r', Index: index}, err
}
