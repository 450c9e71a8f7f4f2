//go:build unix

package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

// pages returns the text of the README and the docs, by path.
func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(filepath.Join(testkit.Root(), "docs", "*.md"))
	methods, _ := filepath.Glob(filepath.Join(testkit.Root(), "docs", "methods", "*.md"))
	paths = append(paths, methods...)
	texts := map[string]string{}
	for _, path := range append(paths, filepath.Join(testkit.Root(), "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	duration     = regexp.MustCompile(`[0-9.]+ m?s\b|seconds":[-0-9.e]+`)
)

// The commands of one page run in order, in a folder of their own. Where a page
// shows their output it must be the same, times aside. "..." stands for anything.
func TestDocumentedCommands(t *testing.T) {
	for path, text := range pages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, block := range consoleBlock.FindAllStringSubmatch(text, -1) {
				for _, step := range prompt.Split(block[1], -1)[1:] {
					line, shown, _ := strings.Cut(strings.ReplaceAll(step, "\\\n", " "), "\n")
					runAsShown(t, dir, line, shown)
				}
			}
		})
	}
}

func TestExamplesInTheHelp(t *testing.T) {
	for _, command := range commandNames(t) {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			examples, dir := helpSection(t, command, "Examples"), t.TempDir()
			for _, line := range examples {
				runAsShown(t, dir, line, "")
			}
		})
	}
}

func runAsShown(t *testing.T, dir, line, shown string) {
	for _, solver := range slices.Concat(realSolvers, []string{"minizinc", "clingo", "cbc", "glpsol"}) {
		if strings.Contains(line, solver) {
			testkit.Program(t, solver)
		}
	}
	cmd := exec.Command(testkit.Program(t, "bash"), "-c", line)
	cmd.Dir = dir
	out, _ := cmd.CombinedOutput()
	// Exit 1 is a right end only for a problem without a solution, not for a rejection.
	code := cmd.ProcessState.ExitCode()
	isRefuted := code == 1 && (len(out) == 0 || strings.Contains(string(out), "No solution exists"))
	if shown == "" && !isRefuted && !slices.Contains([]int{0, 10, 20, 30}, code) {
		t.Errorf("%s: %v: %s", line, cmd.ProcessState, out)
	}
	timeless := func(text string) string { return duration.ReplaceAllString(strings.TrimSpace(text), "TIME") }
	pattern := strings.ReplaceAll(regexp.QuoteMeta(timeless(shown)), `\.\.\.`, `(?s:.*)`)
	if shown != "" && !regexp.MustCompile("^"+pattern+"$").MatchString(timeless(string(out))) {
		t.Errorf("%s printed\n%sbut the page shows\n%s", line, out, shown)
	}
}

// helpSection returns the lines under one heading of a command's help.
func helpSection(t *testing.T, command, name string) []string {
	_, rest, found := strings.Cut(nqsat("", command, "--help").expect(t, 0).stdout, "\n"+name+":\n")
	if !found {
		t.Fatalf("the help of %s has no %s", command, name)
	}
	section, _, _ := strings.Cut(rest, "\n\n")
	return strings.Split(section, "\n")
}

func commandNames(t *testing.T) (names []string) {
	for _, line := range helpSection(t, "--help", "Commands") {
		if !strings.HasPrefix(line, "   ") { // or it goes on from the last line
			names = append(names, strings.Fields(line)[0])
		}
	}
	return names
}
