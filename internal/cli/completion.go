package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// A shell writes a completion script from the commands and their flag sets.
type shell struct {
	name   string
	script func() string
}

func shells() []shell {
	return []shell{{"bash", bashCompletion}, {"zsh", zshCompletion}, {"fish", fishCompletion}}
}

func completionCommand() command {
	var names []string
	for _, s := range shells() {
		names = append(names, s.name)
	}
	run := func(_ context.Context, c *console, args []string) (exitCode, error) {
		if len(args) != 1 || !slices.Contains(names, args[0]) {
			return exitUsage, fmt.Errorf("name one shell: %s", listOf(names, "or"))
		}
		return exitOK, c.print(shells()[slices.Index(names, args[0])].script())
	}
	return command{
		name:     "shell-completion",
		usage:    strings.Join(names, "|"),
		summary:  "print a script that completes commands and flags",
		examples: []string{"source <(nqsat shell-completion bash)"},
		words:    names,
		define:   func(*pflag.FlagSet) action { return run },
	}
}

func (cmd command) flagDocs() []flagDoc {
	flags, _ := cmd.flagSet(new(console))
	return describeFlags(flags)
}

func commandNames() (names []string) {
	for _, cmd := range commands() {
		names = append(names, cmd.name)
	}
	return names
}

func (d flagDoc) takesFile() bool { return d.argument == "FILE" || d.argument == "PROGRAM" }

// defaultLast orders the commands for a case statement, and gives their patterns.
func defaultLast(yield func(pattern string, cmd command) bool) {
	all := commands()
	for _, cmd := range all[1:] {
		if !yield(cmd.name, cmd) {
			return
		}
	}
	yield("*", all[0])
}

// singleQuoted quotes text for any of the three shells.
func singleQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func bashCompletion() string {
	var s strings.Builder
	s.WriteString(`_nqsat() {
	local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} flags= words= files=1
	if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD-2]}; fi
	case ${COMP_WORDS[1]} in
`)
	for pattern, cmd := range defaultLast {
		var flags []string
		fmt.Fprintf(&s, "\t%s)\n\t\tcase $previous in\n", pattern)
		for _, d := range cmd.flagDocs() {
			if flags = append(flags, d.spellings()...); d.argument != "" && !d.takesFile() {
				fmt.Fprintf(&s, "\t\t%s) words='%s' files= ;;\n", strings.Join(d.spellings(), "|"), strings.Join(d.choices, " "))
			}
		}
		if len(cmd.words) > 0 {
			fmt.Fprintf(&s, "\t\t%s) words='%s' files= ;;\n", cmd.name, strings.Join(cmd.words, " "))
		}
		fmt.Fprintf(&s, "\t\tesac\n\t\tflags='%s' ;;\n", strings.Join(flags, " "))
	}
	fmt.Fprintf(&s, `	esac
	((COMP_CWORD == 1)) && words='%s'
	[[ $current == -* ]] && words=$flags
	COMPREPLY=($(compgen -W "$words" -- "$current"))
	[[ $files ]] && compopt -o default 2>/dev/null
	return 0
}
complete -F _nqsat nqsat
`, strings.Join(commandNames(), " "))
	return s.String()
}

func zshCompletion() string {
	var s strings.Builder
	s.WriteString("#compdef nqsat\n_nqsat() {\n")
	fmt.Fprintf(&s, "\tif ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then\n\t\t_alternative 'commands:command:(%s)' 'files:file:_files'\n\t\treturn\n\tfi\n",
		strings.Join(commandNames(), " "))
	s.WriteString("\tcase $words[2] in\n")
	escape := strings.NewReplacer("[", `\[`, "]", `\]`, ":", `\:`)
	for pattern, cmd := range defaultLast {
		fmt.Fprintf(&s, "\t%s) _arguments", pattern)
		for _, d := range cmd.flagDocs() {
			argument := ""
			switch {
			case d.takesFile():
				argument = ":" + d.argument + ":_files"
			case d.argument != "":
				argument = ":" + d.argument + ":(" + strings.Join(d.choices, " ") + ")"
			}
			for _, name := range d.spellings() {
				fmt.Fprintf(&s, " \\\n\t\t%s", singleQuoted("*"+name+"["+escape.Replace(d.usage)+"]"+argument))
			}
		}
		rest := "*:file:_files"
		if len(cmd.words) > 0 {
			rest = "*:word:(" + strings.Join(cmd.words, " ") + ")"
		}
		fmt.Fprintf(&s, " \\\n\t\t'%s' ;;\n", rest)
	}
	s.WriteString("\tesac\n}\nif [[ $funcstack[1] == _nqsat ]]; then _nqsat \"$@\"; else compdef _nqsat nqsat; fi\n")
	return s.String()
}

func fishCompletion() string {
	var s strings.Builder
	for pattern, cmd := range defaultLast {
		condition := "__fish_seen_subcommand_from " + cmd.name
		if pattern == "*" {
			condition = "not __fish_seen_subcommand_from " + strings.Join(commandNames()[1:], " ")
		}
		fmt.Fprintf(&s, "complete -c nqsat -n __fish_is_first_arg -a %s -d %s\n", cmd.name, singleQuoted(cmd.summary))
		start := "complete -c nqsat -n '" + condition + "'"
		if len(cmd.words) > 0 {
			fmt.Fprintf(&s, "%s -f -a '%s'\n", start, strings.Join(cmd.words, " "))
		}
		for _, d := range cmd.flagDocs() {
			s.WriteString(start)
			if d.short != "" {
				s.WriteString(" -s " + d.short)
			}
			if d.long != "" {
				s.WriteString(" -l " + d.long)
			}
			switch {
			case d.takesFile():
				s.WriteString(" -r")
			case d.argument != "":
				s.WriteString(" -x -a '" + strings.Join(d.choices, " ") + "'")
			}
			s.WriteString(" -d " + singleQuoted(d.usage) + "\n")
		}
	}
	return s.String()
}
