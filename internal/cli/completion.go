package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func completionCommand() command {
	return command{
		name:     "shell-completion",
		usage:    "bash|zsh|fish",
		summary:  "print a script that completes commands and flags",
		examples: []string{"source <(nqsat shell-completion bash)"},
		words:    []string{"bash", "zsh", "fish"},
		define:   noFlags(printCompletion),
	}
}

func printCompletion(_ context.Context, c *console, args []string) error {
	if len(args) == 1 {
		switch args[0] {
		case "bash":
			return c.root.GenBashCompletionV2(c.stdout, true)
		case "zsh":
			return c.root.GenZshCompletion(c.stdout)
		case "fish":
			return c.root.GenFishCompletion(c.stdout, true)
		}
	}
	return errors.New("name one shell: bash, zsh or fish")
}

// offerChoices has the shell offer each flag's choices, and files only where a
// flag takes one.
func offerChoices(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if argument, _ := pflag.UnquoteUsage(flag); argument != "FILE" && argument != "PROGRAM" && argument != "" {
			// The flag exists.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name,
				cobra.FixedCompletions(choicesOf(flag), cobra.ShellCompDirectiveNoFileComp))
		}
	})
	for _, sub := range cmd.Commands() {
		offerChoices(sub)
	}
}
