package report

import (
	"bufio"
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

// A File is the rows that a [Printer] of any release wrote.
type File struct {
	Format       Format // CSV or JSON; empty if the file is
	CutLine      int    // a last line that was cut off as it was written, or 0
	IsCompressed bool

	rows []row
}

// Read tells the format and the compression by the content, since a name may say anything.
func Read(r io.Reader) (*File, error) {
	raw := bufio.NewReader(r)
	magic, _ := raw.Peek(textio.MagicSize) // the next read meets any error again
	isCompressed := textio.Compression(magic) != ""
	text, isCut, err := readText(raw)
	if err != nil {
		return nil, err
	}
	file, content := &File{IsCompressed: isCompressed}, bytes.TrimSpace(text)
	read, start := readCSV, CSV.header()
	if bytes.HasPrefix(content, []byte("{")) {
		file.Format, read, start = JSON, readJSON, `{"instance":`
	} else if len(content) > 0 {
		file.Format = CSV
	}
	end := bytes.LastIndexByte(text, '\n') + 1
	if last := string(bytes.TrimSpace(text[end:])); last != "" || isCut {
		if end == 0 && !strings.HasPrefix(start, last) && !strings.HasPrefix(last, start) {
			return nil, errNoRows
		}
		file.CutLine = bytes.Count(text, []byte("\n")) + 1
	}
	file.rows, err = read(text[:end])
	return file, err
}

// readText returns all that can be read of compressed data that ends too soon. Other damage is an error.
func readText(r io.Reader) (text []byte, isCut bool, err error) {
	source := &watchedReader{Reader: r}
	decoded, err := textio.Text(source)
	if err == nil {
		text, err = io.ReadAll(decoded)
	}
	if err != nil && (!source.hasEnded || len(text) == 0) {
		return nil, false, err
	}
	return []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))), err != nil, nil
}

// A watchedReader notes when it is asked for more than it has.
type watchedReader struct {
	io.Reader
	hasEnded bool
}

func (r *watchedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.hasEnded = errors.Is(err, io.EOF)
	return n, err
}

// Text returns every row with all of today's columns, ready to be added to.
func (f *File) Text() string {
	var text strings.Builder
	text.WriteString(f.Format.header())
	for _, r := range f.rows {
		text.WriteString(f.Format.row(r.fields()))
	}
	return text.String()
}

func (r row) fields() []field {
	all := blankFields()
	for i := range all {
		all[i].value = r.values[all[i].name]
	}
	return all
}

var errNoRows = errors.New("it does not hold the rows of a study")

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
