package cli

import (
	"fmt"
	"strings"
)

// plural puts a number before a noun that takes a plain s.
func plural[N int | int64](count N, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// listOf joins words as prose does: "a, b or c".
func listOf(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
