//go:build unix

package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^a-z0-9 -]`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	texts := pages(t)
	for path, text := range texts {
		for _, found := range link.FindAllStringSubmatch(text, -1) {
			target, anchor := path, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			isAnchor := func(h []string) bool {
				return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == anchor
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(texts[target], -1), isAnchor) {
				t.Errorf("%s: %s leads nowhere", filepath.Base(path), found[0])
			}
		}
	}
}
