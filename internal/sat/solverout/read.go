// Package solverout reads what SAT solvers print: the competition's "s" and "v"
// lines, those of pseudo-Boolean and MaxSAT solvers, the result files of MiniSat and
// Glucose, and the dialects of other solvers.
package solverout

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

// A Verdict is what a solver says about its formula.
type Verdict int

// Output that states no verdict is Unknown.
const (
	Unknown Verdict = iota
	Sat
	Unsat
)

// A Result sums up a solver's output. Sat with no Models is a solver that
// keeps its model elsewhere, as MiniSat does.
type Result struct {
	Verdict   Verdict
	Models    int
	Exhausted bool   // the solver says that there are no other models; true with Unsat
	Optimum   bool   // the solver says that its last model is optimal
	BareV     bool   // it has printed a "v" line with nothing on it
	Cost      string // from its last "o" line, as it stands; empty if there is none
	Conflicts uint64 // from the solver's statistics; 0 if not told
}

// ErrCutOff is the cause of the error for a model that stops part-way.
var ErrCutOff = errors.New("the model may be cut off")

// A Model is an assignment as a solver lists it.
type Model struct {
	TrueVars []int // in rising order
	Vars     int   // the highest variable, if false ones are listed too; otherwise 0
}

// A Formula is what is known of the solver's input. The zero value is nothing.
type Formula struct {
	// Vars is the number of its variables, or 0 if that is unknown. It tells a model
	// that is cut off, and bits from literals. With OrMore, it is only the least.
	Vars   int
	OrMore bool

	Names []string // of variable 1, 2 and so on; nil if they are x1, x2 and so on
}

func (f Formula) isExact() bool { return f.Vars > 0 && !f.OrMore }

// Read calls model with each whole model in r. The callee may keep it, and its
// error ends the reading and is returned as it is. With any error, the Result
// holds only the count of models passed on. A line that is no verdict, model or
// comment goes to notes.
func Read(r io.Reader, formula Formula, model func(Model) error, notes textio.Notes) (Result, error) {
	text, err := textio.Text(r)
	if err != nil {
		return Result{}, err
	}
	p := parser{words: dimacs.NewScanner(text), emit: model, notes: notes, formula: formula, claspModels: -1}
	p.numbers = make(map[string]int, len(formula.Names))
	for i, name := range formula.Names {
		p.numbers[name], p.onlyNames = i+1, p.onlyNames || numberOf([]byte(name)) > 0
	}
	if err := p.readAll(); err != nil {
		return Result{Models: p.Models}, err
	}
	// Unlike the others, clasp tells in its statistics that it has listed all.
	if p.Verdict == Sat && p.Models > 0 && !p.optimizes && p.claspModels == int64(p.Models) {
		p.Exhausted = true
	}
	return p.Result, nil
}

type parser struct {
	Result
	words *dimacs.Scanner
	emit  func(Model) error
	notes textio.Notes
	open  openModel
	held  heldBits
	bare  bareNumbers

	formula   Formula
	numbers   map[string]int // of the formula's names
	onlyNames bool           // one of those is like "x7", so that form is no number

	line   []byte   // the last one that holds no literals
	fields []string // its words, in lower case

	satLines    int  // how often the solver said "satisfiable"
	gaveUp      bool // it said "unknown"
	announced   bool // it said just "SAT", so literals follow with no "v"
	optimizes   bool // it told a cost, so its models are not all that there are
	claspModels int64
}

func (p *parser) readAll() error {
	for {
		word, err := p.words.Word()
		if errors.Is(err, io.EOF) {
			if err := p.finishAtEnd(); err != nil {
				return err
			}
			return p.finishNumbers()
		} else if err != nil {
			return err
		}
		_, isNumber := dimacs.Number(word)
		switch {
		case dimacs.Is(word, "v"):
			err = p.readLiterals(nil)
		case isNumber && p.announced:
			err = p.readLiterals(word)
		case isNumber && p.Models == 0 && !p.bare.noModel:
			err = p.readNumbers(word)
		default:
			err = p.readOtherLine(word)
		}
		if err != nil {
			return err
		}
	}
}

// readOtherLine reads a line that holds no literals.
func (p *parser) readOtherLine(first []byte) error {
	const enough = 200
	var err error
	p.line, err = p.words.RestOfLine(append(p.line[:0], first...), enough)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if bytes.IndexByte(p.line, 0) >= 0 {
		return p.errorf("%w", textio.ErrBinary)
	}
	line := strings.ToLower(strings.ReplaceAll(string(p.line), ":", " : "))
	fields := slices.AppendSeq(p.fields[:0], strings.FieldsSeq(line))
	p.fields, p.open.followed = fields, true
	switch {
	case len(fields) == 0:
	case fields[0] == "s":
		return p.readStatus(fields[1:], err != nil)
	case fields[0] == "o" && len(fields) > 1:
		if p.optimizes = true; err == nil { // a figure on an unfinished line may be cut
			p.Cost = fields[1]
		}
		return p.finishAtBreak()
	case len(fields) == 1 && isBareStatus(fields[0]):
		p.announced = fields[0] == "sat"
		return p.readStatus(fields, err != nil)
	case IsFormulaHeader(p.line):
		return p.errorf("this is a formula, not a solver's output")
	case len(fields) > 1 && fields[0] == "c" && fields[1] == "answer":
		return p.finishAtBreak()
	case err == nil:
		p.readStatistic(fields)
	}
	if len(fields) > 0 && fields[0] != "c" {
		p.notes.PassOver(p.words.Line(), bytes.TrimSpace(p.line))
	}
	return nil
}

func isBareStatus(word string) bool {
	switch word {
	case "sat", "satisfiable", "unsat", "unsatisfiable", "indet", "indeterminate":
		return true
	}
	return false
}

// readStatus takes the words of a verdict. On an unfinished line they may be
// cut, so there words that make no sense are no verdict rather than a fault.
func (p *parser) readStatus(fields []string, unfinished bool) error {
	status := strings.Join(fields, " ")
	if p.optimizes = p.optimizes || status == "optimum found"; len(p.held.bits) > 0 {
		if err := p.settle(); err != nil {
			return err
		}
	}
	// A model's own verdict may stand among its lines. An OPB model has no other end.
	isSat := status == "satisfiable" || status == "optimum found"
	isOwnVerdict := isSat && p.satLines <= p.Models && !p.open.opbSyntax
	if isOwnVerdict {
		p.open.aroundVerdict = len(p.open.literals) > 0
	} else if err := p.finishAtBreak(); err != nil {
		return err
	}
	if len(fields) == 2 && fields[0] == "solutions" {
		if count, ok := dimacs.Number([]byte(fields[1])); ok && count == int64(p.Models) {
			return p.noMoreModels()
		} else if ok && !unfinished {
			return p.errorf("the solver counts %d solutions, but the output holds %d", count, p.Models)
		}
	}
	switch status {
	case "optimum found":
		p.Optimum = true
		fallthrough
	case "satisfiable", "sat":
		if p.Exhausted {
			return p.errorf("the solver says satisfiable, after saying that no model is left")
		}
		p.Verdict = Sat
		p.satLines++
	case "unsatisfiable", "unsat":
		return p.noMoreModels()
	case "unknown", "indeterminate", "indet", "timeout", "timelimit", "memout", "interrupted", "unsupported":
		if p.Exhausted {
			return p.errorf("the solver gives up, after saying that no model is left")
		}
		p.gaveUp = true
	default:
		if !unfinished {
			return p.errorf("%s is no verdict", textio.Quote(bytes.TrimSpace(p.line)))
		}
	}
	return nil
}

// noMoreModels takes "unsatisfiable", which after models ends an enumeration.
func (p *parser) noMoreModels() error {
	switch {
	case p.gaveUp:
		return p.errorf("the solver says that no model is left, after giving up")
	case p.satLines > p.Models:
		return p.errorf("the solver says that no model is left, but has shown only %d of the %d that it announced",
			p.Models, p.satLines)
	case p.Models > 0:
		p.Verdict = Sat
	default:
		p.Verdict = Unsat
	}
	p.Exhausted = true
	return nil
}

// readStatistic takes "conflicts : 12 …", "12 conflicts" and "models : 92".
// When there may be more models, clasp writes "92+", which is no number.
func (p *parser) readStatistic(fields []string) {
	if fields[0] == "c" {
		fields = fields[1:]
	}
	var name, figure string
	switch {
	case len(fields) == 2:
		figure, name = fields[0], fields[1]
	case len(fields) > 2 && fields[1] == ":":
		name, figure = fields[0], fields[2]
	}
	value, ok := dimacs.Number([]byte(figure))
	switch {
	case !ok || value < 0:
	case name == "conflicts":
		p.Conflicts = uint64(value)
	case name == "models" && len(fields) == 3:
		p.claspModels = value
	}
}

func (p *parser) errorf(format string, args ...any) error {
	return textio.Errorf(p.words.Line(), format, args...)
}
