package report

import (
	"slices"
	"strings"
)

func (s summary) markdown() string {
	var out strings.Builder
	list := func(items []string) {
		for _, item := range items {
			out.WriteString("- " + markdownText(item) + "\n")
		}
	}
	if len(s.disagreements) > 0 {
		out.WriteString("## " + disagreementTitle + "\n\n")
		list(s.disagreements)
		out.WriteString("\n")
	}
	for _, t := range s.tables() {
		out.WriteString("## " + markdownText(t.title) + "\n\n")
		lines := t.padded(markdownText)
		var rule []string
		for i, c := range t.columns {
			if dashes := strings.Repeat("-", len(lines[0][i])-1); c.isNumeric {
				rule = append(rule, dashes+":")
			} else {
				rule = append(rule, ":"+dashes)
			}
		}
		for _, cells := range slices.Insert(lines, 1, rule) {
			out.WriteString("| " + strings.Join(cells, " | ") + " |\n")
		}
		out.WriteString("\n")
	}
	list(s.notes)
	return out.String()
}

// markdownText escapes all that could begin markup, a link or a formula.
func markdownText(text string) string {
	var out strings.Builder
	for i, r := range visible(text) {
		switch {
		case r == '<':
			out.WriteString("&lt;") // not every dialect takes \<
			continue
		case strings.ContainsRune("\\`*_[]>|&~#$@", r), i == 0 && (r == '-' || r == '+'):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return strings.NewReplacer("://", `\://`, "www.", `www\.`).Replace(out.String())
}
