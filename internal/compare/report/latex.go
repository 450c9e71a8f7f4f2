package report

import (
	"slices"
	"strings"
)

// latex gives tables to put into a document that uses the package booktabs.
func (s summary) latex() string {
	var out strings.Builder
	out.WriteString("% These tables need \\usepackage{booktabs}.\n")
	for _, sentence := range s.disagreements {
		out.WriteString("\n\\textbf{" + disagreementTitle + ":} " + latexText(sentence) + "\n")
	}
	for _, t := range s.tables() {
		alignment := ""
		for _, c := range t.columns {
			alignment += map[bool]string{false: "l", true: "r"}[c.isNumeric]
		}
		var lines []string
		for _, cells := range t.padded(latexText) {
			lines = append(lines, "    "+strings.Join(cells, " & ")+` \\`)
		}
		lines = slices.Concat(
			[]string{
				"", `\begin{table}`, `  \centering`, `  \caption{` + latexText(t.title) + "}",
				`  \begin{tabular}{` + alignment + "}", `    \toprule`, lines[0], `    \midrule`,
			},
			lines[1:], []string{`    \bottomrule`, `  \end{tabular}`, `\end{table}`, ""})
		out.WriteString(strings.Join(lines, "\n"))
	}
	for _, note := range s.notes {
		out.WriteString("\n" + latexText(note) + "\n")
	}
	return out.String()
}

// latexText escapes all that is markup, or that the default font would print as something else.
// At the start of a row, [ and * would belong to the \\ before them.
func latexText(text string) string {
	return strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`,
		"|", `\textbar{}`, `"`, `\texttt{"}`, "`", `\textasciigrave{}`, "[", "{[}", "]", "{]}", "*", "{*}",
		"---", "-{}-{}-{}", "--", "-{}-{}", "–", "--", "×", `$\times$`, "µ", `$\mu$`,
	).Replace(visible(text))
}
