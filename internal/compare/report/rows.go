package report

import (
	"encoding/csv"
	"encoding/json"
	"strings"

	"github.com/nqsat/nqsat/internal/textio"
)

func (f Format) row(fields []field) string {
	switch f {
	case CSV:
		return csvRow(fields)
	case JSON:
		return jsonRow(fields)
	}
	return ""
}

func (f Format) header() string {
	if f == CSV {
		return csvLine(fieldNames())
	}
	return ""
}

func csvRow(fields []field) string {
	var cells []string
	for _, f := range fields {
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
	return strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 && !decimal.MatchString(cell)
}

func csvLine(cells []string) string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{cells}) // to memory
	return line.String()
}

func jsonRow(fields []field) string {
	var members []string
	for _, f := range fields {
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
