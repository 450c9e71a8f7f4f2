package report

import (
	"strings"
	"testing"
)

func TestLaTeXKeepsNamesAsText(t *testing.T) {
	const name = "[a_b] & 5% \\input{x} $#^~\n--"
	const escaped = `{[}a\_b{]} \& 5\% \textbackslash{}input\{x\} \$\#\textasciicircum{}\textasciitilde{}\textbackslash{}n-{}-{}`
	s := sample()
	s.Instances[0].Name, s.Instances[1].Name, s.Disagreements[0] = name+"/"+name, name+"/b", name
	text := printed(t, s, LaTeX)
	for _, want := range []string{`\textbf{DISAGREEMENT:} ` + escaped, escaped + "/}\n", "\\midrule\n    " + escaped + " & "} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is missing from\n%s", want, text)
		}
	}
	var columns, rows int
	for line := range strings.Lines(text) {
		if _, alignment, ok := strings.Cut(line, `\begin{tabular}{`); ok {
			columns = len(alignment) - len("}\n")
		} else if strings.HasSuffix(line, "\\\\\n") {
			if rows++; strings.Count(line, " & ")+1 != columns {
				t.Errorf("the table has %d columns, unlike %s", columns, line)
			}
		}
	}
	if rows < 4 {
		t.Errorf("%d rows in\n%s", rows, text)
	}
}
