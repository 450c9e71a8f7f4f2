// Package cli is the nqsat command: it turns flags and files into requests for
// the engine, and results into words. Each command has a file.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/internal/engine/grace"
)

// A command is one of nqsat's verbs.
type command struct {
	name     string
	usage    string // what follows the name
	summary  string // empty for a command that the help leaves out
	examples []string
	words    []string // the choices for its first argument, if that is no file

	// define adds the command's flags to the set, and returns what uses them.
	define func(*pflag.FlagSet) action
}

// An action runs a command on its arguments. Its error gives the exit code.
type action func(ctx context.Context, c *console, args []string) error

func commands() []command {
	return []command{
		solveCommand(),
		exportCommand(),
		decodeCommand(),
		verifyCommand(),
		checkCommand(),
		explainCommand(),
		generateCommand(),
		compareCommand(),
		compareRunCommand(),
		replayCommand(),
		mergeCommand(),
		minizincCommand(),
		completionCommand(),
		versionCommand(),
	}
}

// Main runs nqsat as a process, and returns its exit code.
func Main() int {
	delayFirstCollection()
	return Run(untilSignalled(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Run runs one command line and returns its exit code. Cancelling the context
// is an interrupt.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &console{args: args, stdin: stdin, stdout: stdout, stderr: stderr}
	c.terminated = func() bool { return errors.Is(context.Cause(ctx), errTerminated) }
	if len(args) == 0 {
		return int(c.exit(errors.New("nothing to do: try `nqsat -n 8`, or `nqsat --help`")))
	}
	root := newRoot(c)
	// Only the first argument can name a command. A later one is a file.
	if found, _, _ := root.Find(args); found != root && found.Name() != args[0] {
		args = append([]string{"solve"}, args...)
	}
	root.SetArgs(args)
	return int(c.exit(root.ExecuteContext(ctx)))
}

const overview = `nqsat solves N-queens problems as constraints, and checks every answer. It also
solves other queens puzzles, and SAT, MaxSAT and pseudo-Boolean formulas.

Rows and columns count from 1, with row 1 on top. The file - is standard input.
Exit codes: 0 solved or counted, 1 no solution, 2 bad input, 3 undecided,
4 wrong answer caught, 130 interrupted.`

// newRoot returns the tree of commands. Without a name, the command is solve.
func newRoot(c *console) *cobra.Command {
	solve := solveCommand()
	solve.name = "nqsat"
	root := solve.forCobra(c)
	root.Long, root.SilenceErrors, root.SilenceUsage = overview, true, true
	root.CompletionOptions.DisableDefaultCmd = true
	root.SetOut(c.stdout)
	root.SetErr(c.stderr)
	root.SetFlagErrorFunc(rewordFlagError)
	root.SetHelpFunc(printHelp)
	c.root = root
	c.defineFlags(root.PersistentFlags())
	for _, cmd := range commands() {
		root.AddCommand(cmd.forCobra(c))
	}
	root.InitDefaultHelpCmd()
	if len(c.args) > 0 && strings.HasPrefix(c.args[0], cobra.ShellCompRequestCmd) {
		offerChoices(root)
	}
	return root
}

func (cmd command) forCobra(c *console) *cobra.Command {
	made := &cobra.Command{
		Use: cmd.name + " " + cmd.usage, Short: cmd.summary, Hidden: cmd.summary == "",
		Example: "  " + strings.Join(cmd.examples, "\n  "), ValidArgs: cmd.words, Args: cobra.ArbitraryArgs,
	}
	made.Flags().SortFlags = false
	run := cmd.define(made.Flags())
	group(made.Flags(), "Flags")
	made.RunE = func(made *cobra.Command, args []string) error {
		if c.wantsVersion {
			return c.print(versionText())
		}
		ctx := made.Context()
		if c.timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, c.timeout)
			defer cancel()
		}
		period := grace.ForCommand
		if made.Flags().Changed("solver") { // the engine knows how long to wait for it
			period += grace.ForProgram
		}
		_, err := grace.Wait(ctx, period, func() (struct{}, error) { return struct{}{}, run(ctx, c, args) })
		return err
	}
	return made
}

// noFlags is the define of a command that has none of its own.
func noFlags(run action) func(*pflag.FlagSet) action {
	return func(*pflag.FlagSet) action { return run }
}

// atMost refuses arguments past the first few.
func atMost(count int, args []string) error {
	if len(args) > count {
		return fmt.Errorf("unexpected argument %q: see --help", args[count])
	}
	return nil
}
