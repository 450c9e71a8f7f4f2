package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	helpWidth  = 80
	helpIndent = 28 // of what is said of a flag or a command

	groupKey = "group"
)

// group gives a heading in the help to the flags that have none yet, and returns them.
func group(flags *pflag.FlagSet, heading string) (members []*pflag.Flag) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Annotations[groupKey] == nil {
			flag.Annotations, members = map[string][]string{groupKey: {heading}}, append(members, flag)
		}
	})
	return members
}

func printHelp(cmd *cobra.Command, _ []string) {
	var text strings.Builder
	about := cmd.Long
	if about == "" {
		about = wrap("", strings.ToUpper(cmd.Short[:1])+cmd.Short[1:]+".", 0)
	}
	fmt.Fprintf(&text, "%s\n\nUsage:\n%s\n", about, wrap("  ", cmd.UseLine(), 4))
	if cmd.HasSubCommands() {
		text.WriteString("  nqsat COMMAND [--help]\n")
	}
	if cmd.HasExample() {
		fmt.Fprintf(&text, "\nExamples:\n%s\n", cmd.Example)
	}
	if cmd.HasSubCommands() {
		text.WriteString("\nCommands:\n")
	}
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			fmt.Fprintln(&text, helpEntry(sub.Name(), sub.Short, 20))
		}
	}
	heading := ""
	for _, flags := range []*pflag.FlagSet{cmd.LocalNonPersistentFlags(), cmd.Root().PersistentFlags()} {
		flags.SortFlags = false
		flags.VisitAll(func(flag *pflag.Flag) {
			if next := flag.Annotations[groupKey]; cmd.Flag(flag.Name) == flag && next != nil {
				if next[0] != heading {
					heading = next[0]
					fmt.Fprintf(&text, "\n%s:\n", heading)
				}
				fmt.Fprintln(&text, flagHelp(flag))
			}
		})
	}
	_, _ = io.WriteString(cmd.OutOrStdout(), text.String()) // cobra takes no error from here
}

func flagHelp(flag *pflag.Flag) string {
	name := spelling(flag)
	if flag.Shorthand != "" && flag.Shorthand != flag.Name {
		name = "-" + flag.Shorthand + ", " + name
	}
	argument, usage := pflag.UnquoteUsage(flag)
	switch {
	case argument == "":
	case flag.NoOptDefVal != "":
		name += "[=" + argument + "]"
	default:
		name += " " + argument
	}
	if choices := choicesOf(flag); len(choices) > 0 {
		usage += ": " + listOf(choices, "or")
	}
	if v, ok := flag.Value.(*value); ok && v.initial != "" {
		usage += " (default " + v.initial + ")"
	}
	return helpEntry(name, usage, helpIndent)
}

func helpEntry(name, usage string, indent int) string {
	return wrap(fmt.Sprintf("  %-*s", indent-2, name+" "), usage, indent)
}

// wrap puts text after a start, and indents the lines that follow.
func wrap(start, text string, indent int) string {
	lines := []string{start}
	for i, word := range strings.Fields(text) {
		switch last := &lines[len(lines)-1]; {
		case i == 0:
			*last += word
		case len(*last)+len(word) < helpWidth:
			*last += " " + word
		default:
			lines = append(lines, strings.Repeat(" ", indent)+word)
		}
	}
	return strings.Join(lines, "\n")
}
