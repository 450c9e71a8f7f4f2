package report

import (
	"encoding/csv"
	"encoding/json"
	"strings"

	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/textio"
)

func csvRow(r *compare.Run) string {
	var cells []string
	for _, f := range fields(r) {
		cell := visible(f.value)
		if isFormula(cell) {
			cell = "'" + cell
		}
		cells = append(cells, cell)
	}
	return csvLine(cells)
}

// isFormula reports whether a spreadsheet would run a cell.
func isFormula(cell string) bool {
	return strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 && !isInteger(cell)
}

func csvLine(cells []string) string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{cells}) // to memory
	return line.String()
}

func jsonRow(r *compare.Run) string {
	var members []string
	for _, f := range fields(r) {
		value := []byte(f.value)
		if f.value == "" {
			value = []byte("null")
		} else if f.isText {
			value, _ = json.Marshal(f.value) // no string fails
		}
		members = append(members, `"`+f.name+`":`+string(value))
	}
	return "{" + strings.Join(members, ",") + "}\n"
}

// visible keeps text on one line, and spells out its control characters.
func visible(text string) string { return strings.ReplaceAll(textio.Printable(text), "\n", `\n`) }
