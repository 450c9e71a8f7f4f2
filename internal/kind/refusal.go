package kind

import (
	"fmt"
	"slices"
)

// An Option is something that a request may ask for, by its name in plain words.
type Option string

// The options that a refusal can be about.
const (
	OptFirst        Option = "a first solution"
	OptCount        Option = "a count"
	OptUnique       Option = "classes under symmetry"
	OptSize         Option = "a size"
	OptSide         Option = "a side"
	OptGivens       Option = "givens"
	OptDiagonals    Option = "a number of diagonals"
	OptPuzzle       Option = "a puzzle"
	OptAssume       Option = "assumptions"
	OptInputFormat  Option = "an input format"
	OptSolver       Option = "a SAT solver"
	OptEncoding     Option = "an encoding"
	OptCardEncoding Option = "an encoding of at-most-k"
	OptPBEncoding   Option = "an encoding of weighted sums"
	OptIntEncoding  Option = "an encoding of integers"
	OptProof        Option = "a proof's file"
	OptCertify      Option = "a certified answer"
	OptTrace        Option = "a trace"
	OptShard        Option = "a shard"
	OptCheckpoint   Option = "a checkpoint"
	OptPresolve     Option = "presolving"
	OptReduced      Option = "a reduced formula"
	OptCubes        Option = "cubes"
)

// A Refusal is an error that names options, which its reader may spell in its own way.
type Refusal struct {
	format string
	args   []any
}

// Refuse is fmt.Errorf for a message with an [Option] among its arguments.
func Refuse(format string, args ...any) error { return &Refusal{format, args} }

func (r *Refusal) Error() string { return r.Spell(func(o Option) string { return string(o) }) }

// Spell returns the message with other names for the options.
func (r *Refusal) Spell(name func(Option) string) string {
	args := slices.Clone(r.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Option:
			args[i] = name(arg)
		case *Refusal:
			args[i] = arg.Spell(name)
		}
	}
	return fmt.Sprintf(r.format, args...)
}

// Names reports whether the message names an option.
func (r *Refusal) Names(o Option) bool { return slices.Contains(r.args, any(o)) }

// Unwrap returns the first argument that is an error.
func (r *Refusal) Unwrap() error {
	for _, arg := range r.args {
		if err, ok := arg.(error); ok {
			return err
		}
	}
	return nil
}

// Refuse returns an error if the problem does not take one of the options.
func (t Traits) Refuse(options ...Option) error {
	for _, o := range options {
		if reason, refused := t.Refuses[o]; refused {
			return Refuse("%v does not go with %s: %s", o, t.Name, reason)
		}
	}
	return nil
}

// Chosen returns, in a fixed order, the options that are true.
func Chosen(options map[Option]bool) (chosen []Option) {
	for o, isChosen := range options {
		if isChosen {
			chosen = append(chosen, o)
		}
	}
	slices.Sort(chosen)
	return chosen
}
