package cli_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

// completions are command lines, and the first word offered for each.
var completions = map[string]string{
	"nqsat expo":                "export",
	"nqsat -n 8 --eng":          "--engine",
	"nqsat -n 8 --engine back":  "backtrack",
	"nqsat export --one":        "--one-to-one",
	"nqsat export --format k":   "knf",
	"nqsat generate diag":       "diagonals",
	"nqsat shell-completion fi": "fish",
}

func TestRealShellsComplete(t *testing.T) {
	for shell, ask := range map[string]func(line string) string{
		"bash": func(line string) string {
			return "source <(nqsat shell-completion bash); COMP_WORDS=(" + line + `); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _nqsat; echo "${COMPREPLY[@]}"`
		},
		"fish": func(line string) string { return "nqsat shell-completion fish | source; complete -C '" + line + "'" },
	} {
		t.Run(shell, func(t *testing.T) {
			for line, want := range completions {
				out, err := exec.Command(testkit.Program(t, shell), "-c", ask(line)).CombinedOutput()
				if words := strings.Fields(string(out)); err != nil || len(words) == 0 || words[0] != want {
					t.Errorf("%s: got %q, %v; want %s", line, out, err, want)
				}
			}
		})
	}
}

// zsh completes only on a terminal, so its _arguments is replaced by one that prints.
func TestZshIsGivenTheCommandsFlags(t *testing.T) {
	const script = `compdef() { :; }; _arguments() { print -l -- "$@"; }
		source <(nqsat shell-completion zsh); words=(nqsat export -); CURRENT=3; _nqsat`
	out, err := exec.Command(testkit.Program(t, "zsh"), "-c", script).CombinedOutput()
	if text := string(out); err != nil || !strings.Contains(text, ":FORMAT:(dimacs opb knf icnf)\n") || strings.Contains(text, "--engine") {
		t.Errorf("got %v:\n%s", err, out)
	}
}
