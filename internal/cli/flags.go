package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/board"
)

// rewordFlagError puts pflag's complaints in a user's terms.
func rewordFlagError(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("%s %q: %w", spelling(invalid.GetFlag()), invalid.GetValue(), invalid.Unwrap())
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if long, _, _ := strings.Cut(unknown.GetSpecifiedShortnames(), "="); cmd.Flags().Lookup(long) != nil {
			return fmt.Errorf("unknown flag -%s: write --%[1]s", long)
		}
		return fmt.Errorf("%w: see `%s --help`", err, cmd.CommandPath())
	}
	return err
}

// spelling returns a flag as people write it.
func spelling(flag *pflag.Flag) string {
	if flag.Name == flag.Shorthand {
		return "-" + flag.Name
	}
	return "--" + flag.Name
}

// A value is a flag with a parser of our own. In its usage text, a word in
// backquotes names the argument.
type value struct {
	set     func(text string) error
	initial string   // shown in the help, if not empty
	choices []string // shown in the help, and offered by the shell
}

func (v *value) Set(text string) error { return v.set(text) }
func (v *value) String() string        { return v.initial }
func (v *value) Type() string          { return "VALUE" }

func choicesOf(flag *pflag.Flag) []string {
	if v, ok := flag.Value.(*value); ok {
		return v.choices
	}
	return nil
}

func defineValue(flags *pflag.FlagSet, name, usage string, v value) {
	shorthand := ""
	if len(name) == 1 {
		shorthand = name
	}
	flags.VarP(&v, name, shorthand, usage)
}

// parseDecimal stands in for pflag's own parser, which reads 010 as 8.
func parseDecimal(text string, least int) (int, error) {
	number, err := strconv.Atoi(strings.TrimSpace(text))
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return 0, errors.New("not a whole number")
	case number < least:
		return 0, fmt.Errorf("must be at least %d", least)
	case err != nil:
		return 0, board.ErrTooLarge
	}
	return number, nil
}

func decimalFlag(flags *pflag.FlagSet, target *int, name string, least int, usage string) {
	defineValue(flags, name, usage, value{set: func(text string) (err error) {
		*target, err = parseDecimal(text, least)
		return err
	}})
}

// optionalFlag is decimalFlag for a number that is nil unless it is given.
func optionalFlag(flags *pflag.FlagSet, target **int, name string, least int, usage string) {
	defineValue(flags, name, usage, value{set: func(text string) error {
		number, err := parseDecimal(text, least)
		*target = &number
		return err
	}})
}

func seedFlag(flags *pflag.FlagSet, target *uint64, usage string) {
	defineValue(flags, "seed", usage, value{initial: "0", set: func(text string) (err error) {
		if *target, err = strconv.ParseUint(text, 10, 64); err != nil {
			return fmt.Errorf("not a whole number from 0 to %d", uint64(math.MaxUint64))
		}
		return nil
	}})
}

func threadsFlag(flags *pflag.FlagSet, target *int, usage string) {
	decimalFlag(flags, target, "threads", 0, usage)
}

func durationFlag(flags *pflag.FlagSet, target *time.Duration, name, usage string) {
	v := value{set: func(text string) (err error) {
		if *target, err = time.ParseDuration(text); err != nil {
			*target, err = time.ParseDuration(text + "s")
		}
		if err != nil || *target < 0 {
			return errors.New("not a length of time, such as 90s, 1.5m or 2h")
		}
		return nil
	}}
	if *target > 0 {
		v.initial = target.String()
	}
	defineValue(flags, name, usage, v)
}

// choiceFlag takes one of some words. What target holds is the default.
func choiceFlag[T ~string](flags *pflag.FlagSet, target *T, name string, choices []T, usage string) {
	set := func(text string) error {
		if !slices.Contains(choices, T(text)) {
			return fmt.Errorf("choose %s", listOf(words(choices), "or"))
		}
		*target = T(text)
		return nil
	}
	defineValue(flags, name, usage, value{initial: string(*target), choices: words(choices), set: set})
}

// nameFlag takes a file or a program. An empty name, as from an unset shell
// variable, must not pass for an absent flag, nor a second name hide the first.
func nameFlag(flags *pflag.FlagSet, target *string, name, shorthand, usage string) {
	flags.VarP(&value{set: func(text string) error {
		switch {
		case text == "":
			return errors.New("the name is empty")
		case *target != "":
			return fmt.Errorf("the flag takes one name, and has %q already", *target)
		}
		*target = text
		return nil
	}}, name, shorthand, usage)
}

// cellsFlag may be repeated, and takes a cell as "row,column", from 1.
func cellsFlag(flags *pflag.FlagSet, target *[]board.Cell, name, usage string) {
	defineValue(flags, name, usage, value{set: func(text string) error {
		rowText, colText, _ := strings.Cut(text, ",")
		row, rowErr := parseDecimal(rowText, 1)
		col, colErr := parseDecimal(colText, 1)
		if rowErr != nil || colErr != nil {
			return errors.New("not a cell: write ROW,COLUMN, counting from 1, such as 2,5")
		}
		*target = append(*target, board.Cell{Row: row - 1, Col: col - 1})
		return nil
	}})
}

func words[T ~string](items []T) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
	}
	return texts
}

// A conflict is a rule about flags that go together.
type conflict struct {
	holds   bool
	message string
}

func firstConflict(conflicts ...conflict) error {
	for _, c := range conflicts {
		if c.holds {
			return errors.New(c.message)
		}
	}
	return nil
}
