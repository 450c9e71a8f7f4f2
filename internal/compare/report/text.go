package report

import "strings"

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
		out.WriteString(visible(t.title) + "\n")
		for _, cells := range t.padded(visible) {
			out.WriteString(strings.TrimRight("  "+strings.Join(cells, "  "), " ") + "\n")
		}
		out.WriteString("\n")
	}
	for _, note := range s.notes {
		out.WriteString(visible(note) + "\n")
	}
	return out.String()
}
