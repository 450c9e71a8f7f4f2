package cli

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"
)

const (
	helpWidth  = 88
	helpIndent = 26 // of a flag's description
)

func helpText(cmd command, flags *pflag.FlagSet) string {
	var text strings.Builder
	all := commands()
	if cmd.name == all[0].name {
		fmt.Fprintf(&text, "nqsat solves N-queens problems as constraints, and checks every answer.\n\n"+
			"Usage:\n  nqsat [%s] %s\n  nqsat COMMAND --help\n\nCommands:\n", cmd.name, cmd.usage)
		for _, other := range all {
			fmt.Fprintf(&text, "  %-18s%s\n", other.name, other.summary)
		}
	} else {
		fmt.Fprintf(&text, "nqsat %s: %s.\n\nUsage:\n  nqsat %[1]s %[3]s\n", cmd.name, cmd.summary, cmd.usage)
	}
	fmt.Fprintf(&text, "\nExamples:\n  %s\n\nFlags:\n", strings.Join(cmd.examples, "\n  "))
	for _, flag := range describeFlags(flags) {
		text.WriteString(flag.helpLines())
	}
	if flags.Lookup("queen") != nil {
		text.WriteString("\nRows and columns count from 1, with row 1 on top. The file - is standard input.\n")
	}
	if cmd.name == all[0].name {
		text.WriteString("Exit codes: 0 solved or counted, 1 no solution, 2 bad input, 3 undecided,\n4 wrong answer caught, 130 interrupted.\n")
	}
	return text.String()
}

// A flagDoc is a flag as the help and the shells see it.
type flagDoc struct {
	short, long string // without dashes; either may be empty
	argument    string // empty for a switch
	usage       string
	initial     string
	choices     []string
}

func describeFlags(flags *pflag.FlagSet) (docs []flagDoc) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		doc := flagDoc{short: flag.Shorthand}
		if flag.Name != flag.Shorthand {
			doc.long = flag.Name
		}
		doc.argument, doc.usage = pflag.UnquoteUsage(flag)
		if v, ok := flag.Value.(*value); ok {
			doc.initial, doc.choices = v.initial, v.choices
		}
		docs = append(docs, doc)
	})
	return docs
}

func (d flagDoc) spellings() (names []string) {
	if d.short != "" {
		names = append(names, "-"+d.short)
	}
	if d.long != "" {
		names = append(names, "--"+d.long)
	}
	return names
}

func (d flagDoc) helpLines() string {
	description := d.usage
	if len(d.choices) > 0 {
		description += ": " + listOf(d.choices, "or")
	}
	if d.initial != "" {
		description += " (default " + d.initial + ")"
	}
	lines := ""
	line := fmt.Sprintf("  %-*s", helpIndent-3, strings.Join(d.spellings(), ", ")+" "+d.argument)
	for word := range strings.FieldsSeq(description) {
		if utf8.RuneCountInString(line+word) >= helpWidth {
			lines, line = lines+line+"\n", strings.Repeat(" ", helpIndent-1)
		}
		line += " " + word
	}
	return lines + line + "\n"
}
