package report

import (
	"strings"
	"unicode/utf8"
)

const textWidth = 80

func (s summary) text() string {
	var out strings.Builder
	if len(s.disagreements) > 0 {
		out.WriteString(disagreementTitle + "\n")
		for _, sentence := range s.disagreements {
			out.WriteString("  " + visible(sentence) + "\n")
		}
		out.WriteString("\n")
	}
	for _, t := range s.tables() {
		out.WriteString(wrap(visible(t.title)))
		for _, cells := range t.fitted() {
			out.WriteString(strings.TrimRight("  "+strings.Join(cells, "  "), " ") + "\n")
		}
		out.WriteString("\n")
	}
	for _, note := range s.notes {
		out.WriteString(wrap(visible(note)))
	}
	return out.String()
}

// fitted is padded for a terminal. A table that is too wide leaves out its least needed columns.
func (t table) fitted() [][]string {
	lines := t.padded(visible)
	for _, name := range []string{"memory", "clauses", "method"} {
		if utf8.RuneCountInString("  "+strings.Join(lines[0], "  ")) <= textWidth {
			break
		}
		t = t.without(name)
		lines = t.padded(visible)
	}
	return lines
}

// wrap breaks a sentence at its spaces, and indents the lines after the first.
func wrap(sentence string) string {
	words := strings.Split(sentence, " ")
	text, line := "", words[0]
	for _, word := range words[1:] {
		if utf8.RuneCountInString(line+word) >= textWidth {
			text, line = text+line+"\n", " "
		}
		line += " " + word
	}
	return text + line + "\n"
}
