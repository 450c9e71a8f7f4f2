package external

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Version returns the first line that the solver prints for --version, or "" if
// it fails. A program whose options are not known is not asked: it might take this
// one for a formula.
func (s Solver) Version(ctx context.Context) string {
	isOfOtherParadigm := slices.Contains([]string{"minizinc", "clingo", "glpsol"}, filepath.Base(s.Program))
	if dialectOf(s.Program).seed == "" && !isOfOtherParadigm {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	var text []byte
	ended, err := run(ctx, s.Program, []string{"--version"}, 0, func(r io.Reader) (err error) {
		text, err = io.ReadAll(io.LimitReader(r, 1<<16))
		return err
	})
	if err != nil || !ended.state.Success() {
		return ""
	}
	line, _, _ := strings.Cut(string(text), "\n")
	return strings.TrimSpace(strings.TrimPrefix(line, "c "))
}
