package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/textio"
)

// A row is a run as a file has it: its values by the names of the fields.
type row struct {
	line   int
	values map[string]string
}

// readRows reads CSV or JSON lines. A last line without its end was cut off as it
// was written, and its number is returned in place of its row.
func readRows(file io.Reader, format Format) (rows []row, cutLine int, err error) {
	decoded, err := textio.Text(file)
	if err != nil {
		return nil, 0, err
	}
	text, err := io.ReadAll(decoded)
	if err != nil {
		return nil, 0, err
	}
	text = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
	read, start := readCSV, csvLine(fieldNames())
	if format == JSON {
		read, start = readJSON, `{"instance":`
	}
	end := bytes.LastIndexByte(text, '\n') + 1
	if last := string(bytes.TrimSpace(text[end:])); last != "" {
		if end == 0 && !strings.HasPrefix(start, last) && !strings.HasPrefix(last, start) {
			return nil, 0, errNoRows
		}
		cutLine = bytes.Count(text, []byte("\n")) + 1
	}
	rows, err = read(text[:end])
	return rows, cutLine, err
}

var errNoRows = errors.New("it does not hold the rows of a study, in the format that its name or --format gives")

func readCSV(text []byte) (rows []row, err error) {
	reader := csv.NewReader(bytes.NewReader(text))
	if i := bytes.IndexAny(text, ",;\t"); i >= 0 { // a spreadsheet may have saved it
		reader.Comma = rune(text[i])
	}
	var header []string
	for {
		cells, err := reader.Read()
		tidy(cells, header)
		switch {
		case errors.Is(err, io.EOF):
			return rows, nil
		case cells != nil && strings.TrimSpace(strings.Join(cells, "")) == "":
			if header == nil {
				reader.FieldsPerRecord = 0 // the header sets it
			}
		case header == nil && (err != nil || !slices.Contains(cells, "instance")):
			return nil, errNoRows
		case err != nil:
			return nil, err
		case header == nil:
			header = cells
		default:
			r := row{values: map[string]string{}}
			r.line, _ = reader.FieldPos(0)
			for i, cell := range cells {
				if bare, quoted := strings.CutPrefix(cell, "'"); quoted && isFormula(bare) {
					cell = bare
				}
				if header[i] != "" || cell != "" {
					r.values[header[i]] = cell
				}
			}
			rows = append(rows, r)
		}
	}
}

// tidy trims the cells, but for a file's name. Without a header they are the header, in any case.
func tidy(cells, header []string) {
	for i, cell := range cells {
		if header == nil {
			cell = strings.ToLower(cell)
		}
		if i >= len(header) || header[i] != "instance" {
			cells[i] = strings.TrimSpace(cell)
		}
	}
}

func readJSON(text []byte) (rows []row, err error) {
	for i, line := range bytes.Split(text, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var members map[string]json.RawMessage
		if err := json.Unmarshal(line, &members); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, errNoRows)
		}
		r := row{i + 1, map[string]string{}}
		for name, raw := range members {
			var value string
			if json.Unmarshal(raw, &value) != nil { // neither text nor null
				value = string(raw)
			}
			r.values[name] = value
		}
		rows = append(rows, r)
	}
	return rows, nil
}
