// Package cli is the nqsat command: it reads flags and files, calls the
// packages that do the work, and words the outcome. Each command has a file.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/pflag"
)

// A command is one of nqsat's verbs.
type command struct {
	name     string
	usage    string // what follows the name
	summary  string
	examples []string
	words    []string // the choices for its first argument, if that is no file

	// define adds the command's flags to the set, and returns what uses them.
	define func(*pflag.FlagSet) action
}

// An action runs a command on its arguments. An error overrides the exit code.
type action func(ctx context.Context, c *console, args []string) (exitCode, error)

// commands lists the commands. The first is the default.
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
		mergeCommand(),
		completionCommand(),
	}
}

// Main runs nqsat as a process, and returns its exit code.
func Main() int {
	delayFirstCollection()
	ctx, stop := untilSignalled()
	defer stop()
	return Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Run runs one command line and returns its exit code. Cancelling the context
// is an interrupt.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &console{args: args, stdin: stdin, stdout: stdout, stderr: stderr}
	code, err := dispatch(ctx, c, args)
	if err != nil {
		code = c.fail(err)
	}
	return int(code)
}

func dispatch(ctx context.Context, c *console, args []string) (exitCode, error) {
	if len(args) == 0 {
		return exitUsage, errors.New("nothing to do: try `nqsat -n 8`, or `nqsat --help`")
	}
	if args[0] == "help" || args[0] == "version" {
		args = append(slices.Clone(args[1:]), "--"+args[0])
	}
	cmd, args := findCommand(args)
	flags, run := cmd.flagSet(c)
	if err := parse(flags, args); err != nil {
		return exitUsage, err
	}
	switch {
	case c.wantsHelp:
		return exitOK, c.print(helpText(cmd, flags))
	case c.wantsVersion:
		return exitOK, c.print(versionText())
	}
	if c.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.timeout)
		defer cancel()
	}
	return leaveBehind(ctx, commandGrace, func() (exitCode, error) { return run(ctx, c, flags.Args()) })
}

func findCommand(args []string) (cmd command, rest []string) {
	all := commands()
	if i := slices.IndexFunc(all, func(cmd command) bool { return cmd.name == args[0] }); i >= 0 {
		return all[i], args[1:]
	}
	return all[0], args
}

// flagSet returns the command's own flags and those that all commands share.
func (cmd command) flagSet(c *console) (*pflag.FlagSet, action) {
	flags := pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	run := cmd.define(flags)
	c.defineFlags(flags)
	return flags, run
}

// atMost refuses arguments past the first few.
func atMost(count int, args []string) error {
	if len(args) > count {
		return fmt.Errorf("unexpected argument %q: see --help", args[count])
	}
	return nil
}
