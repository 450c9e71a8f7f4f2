package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/nqsat/nqsat/internal/textio"
)

// A console is the three streams, and the flags that every command shares.
// Results go to stdout, and all else to stderr.
type console struct {
	root           *cobra.Command
	args           []string // the whole command line
	stdin          io.Reader
	stdout, stderr io.Writer
	stdinTaken     bool
	terminated     func() bool // reports whether the process got SIGTERM

	timeout      time.Duration
	color        string
	quiet        bool
	wantsVersion bool
}

func (c *console) defineFlags(flags *pflag.FlagSet) {
	flags.SortFlags = false
	durationFlag(flags, &c.timeout, "timeout", "give up after this `TIME`, such as 90s or 5m; a bare number is seconds")
	c.color = "auto"
	choiceFlag(flags, &c.color, "color", []string{"auto", "always", "never"}, "`WHEN` to use colour")
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "print no summary and no progress")
	flags.BoolVar(&c.wantsVersion, "version", false, "print the version and the counting kernel")
	flags.BoolP("help", "h", false, "print this help")
	group(flags, "For every command")
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// colors reports whether what goes to w may be coloured.
func (c *console) colors(w io.Writer) bool {
	return c.color == "always" || c.color == "auto" && os.Getenv("NO_COLOR") == "" && isTerminal(w)
}

// print writes a result.
func (c *console) print(text string) error {
	_, err := io.WriteString(c.stdout, text)
	return err
}

// A tone is the ANSI colour of a message.
type tone string

const (
	plain    tone = ""
	good     tone = "\x1b[32m"
	bad      tone = "\x1b[31m"
	doubtful tone = "\x1b[33m"
)

// say writes a line to stderr. It may quote a file, so it is made safe first.
func (c *console) say(t tone, message string) {
	message = textio.Printable(message)
	if t != plain && c.colors(c.stderr) {
		message = string(t) + message + "\x1b[0m"
	}
	_, _ = fmt.Fprintln(c.stderr, message) // there is nowhere to report this failing
}

// summarize is say, unless --quiet is set.
func (c *console) summarize(t tone, message string) {
	if !c.quiet {
		c.say(t, message)
	}
}
