package report

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/nqsat/nqsat/internal/compare"
)

// A field is a column of the CSV and a field of the JSON.
type field struct {
	name   string
	isText bool
	value  string // empty if unknown

	// set is nil for the fields that say which run of the plan this is.
	set func(value string) error
}

// fields are promised: add at the end, and change none.
func fields(r *compare.Run) []field {
	return []field{
		{"instance", true, r.Instance.Name, nil},
		{"n", false, known(r.Instance.N), nil},
		{"diagonals", false, optional(r.Instance.Diagonals), nil},
		{"engine", true, string(r.Contestant.Engine), nil},
		{"encoding", true, r.Contestant.Encodings(), nil},
		{"solver", true, r.Solver(), nil},
		{"seed", false, strconv.Itoa(r.Seed), nil},
		{"status", true, string(r.Status), func(value string) error {
			if r.Status = compare.Status(value); !slices.Contains(compare.Statuses(), r.Status) {
				return errors.New("not a status")
			}
			return nil
		}},
		bigField("count", &r.Count, fraction),
		secondsField("cpu_seconds", &r.CPU),
		secondsField("wall_seconds", &r.Wall),
		numberField("peak_bytes", &r.PeakBytes),
		secondsField("encode_seconds", &r.Stats.EncodeTime),
		secondsField("solve_seconds", &r.Stats.SolveTime),
		numberField("variables", &r.Stats.Vars),
		numberField("clauses", &r.Stats.Clauses),
		numberField("conflicts", &r.Stats.Conflicts),
		numberField("nodes", &r.Stats.Nodes),
		textField("method", &r.Method),
		textField("note", &r.Note),
		{"size", false, optional(r.Instance.Size), nil},
		{"puzzle", true, r.Instance.Puzzle(), nil},
		{"card_encoding", true, string(r.Contestant.CardEncoding), nil},
		{"pb_encoding", true, string(r.Contestant.PBEncoding), nil},
		bigField("cost", &r.Cost, integer),
		numberField("threads", &r.Threads),
		textField("digest", &r.Digest),
	}
}

// firstReleaseFields is how many of the fields every file of rows has.
const firstReleaseFields = 20

func blankFields() []field { return fields(&compare.Run{Instance: new(compare.Instance)}) }

func fieldNames() (names []string) {
	for _, f := range blankFields() {
		names = append(names, f.name)
	}
	return names
}

func optional(number *int) string {
	if number == nil {
		return ""
	}
	return strconv.Itoa(*number)
}

func textField(name string, target *string) field {
	return field{name, true, *target, func(value string) error { *target = value; return nil }}
}

var (
	integer  = regexp.MustCompile(`^-?\d+$`)
	decimal  = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
	fraction = regexp.MustCompile(`^-?\d+([./]\d+)?$`)
)

// bigField is text, since the number is too long for some readers.
func bigField(name string, target *string, form *regexp.Regexp) field {
	return field{name, true, *target, func(value string) error {
		if *target = value; value != "" && !form.MatchString(value) {
			return errors.New("not a number with all its digits")
		}
		return nil
	}}
}

func numberField[N int | uint64](name string, target *N) field {
	return field{name, false, known(*target), func(value string) error {
		number, err := strconv.ParseUint(cmp.Or(value, "0"), 10, 63)
		if *target = N(number); err != nil {
			return errors.New("not a whole number")
		}
		return nil
	}}
}

func secondsField(name string, target *time.Duration) field {
	f := field{name: name, set: func(value string) error {
		seconds, err := strconv.ParseFloat(cmp.Or(value, "0"), 64)
		if *target = time.Duration(math.Round(seconds * 1e9)); err != nil || !(seconds >= 0 && seconds < 1e9) {
			return errors.New("not a number of seconds, with a decimal point")
		}
		return nil
	}}
	if *target > 0 {
		f.value = strconv.FormatFloat(target.Seconds(), 'f', 6, 64)
	}
	return f
}
