package notation

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

// maxBytes has room for the largest board that an engine takes, however it is written.
const maxBytes = 4 << 20

// A row holds the label of each of its cells.
type regionRow struct {
	line   int
	labels []string
}

// Read returns the valid problem of a text that gives each cell the label of its
// region. The regions are numbered in the order of their labels.
func ReadRegions(in io.Reader, _ textio.Notes) (Regions, error) {
	decoded, err := textio.Text(in)
	if err != nil {
		return Regions{}, err
	}
	content, err := io.ReadAll(io.LimitReader(decoded, maxBytes+1))
	if err != nil {
		return Regions{}, err
	}
	if len(content) > maxBytes {
		return Regions{}, fmt.Errorf("the text is %w for a board of regions: the limit is %d MiB", board.ErrTooLarge, maxBytes>>20)
	}
	rows, err := splitRows(withoutComments(string(content)))
	if err == nil {
		err = checkSquare(rows)
	}
	if err != nil {
		return Regions{}, err
	}
	return numberRegions(rows)
}

// withoutComments keeps the line numbers. A comment needs a space after its #,
// since #ff0000 is a label.
func withoutComments(text string) string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for i, line := range lines {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line)+" ", "#"); ok && unicode.IsSpace(rune(rest[0])) {
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}

// splitRows ends a row at a line feed or a slash, or in lists at a bracket.
func splitRows(text string) ([]regionRow, error) {
	line, ends := 1, "\n/"
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		list, err := onlyList(text)
		if err != nil {
			return nil, err
		}
		before, _, _ := strings.Cut(text, list)
		line, text = line+strings.Count(before, "\n"), list
	}
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		if strings.Count(text, "[") != strings.Count(text, "]") {
			return nil, errors.New("the brackets do not match: the text may be cut off")
		}
		ends = "[]"
	}
	var rows []regionRow
	for text != "" {
		end := strings.IndexAny(text, ends) + 1
		if end == 0 {
			text += ends[:1]
			end = len(text)
		}
		if labels := splitLabels(text[:end-1]); len(labels) > 0 {
			rows = append(rows, regionRow{line, labels})
		}
		line, text = line+strings.Count(text[:end], "\n"), text[end:]
	}
	// The words of a lone row, as in ["AAB", "ABB", "CCC"], are the rows.
	if len(rows) == 1 && len(splitLabels(rows[0].labels[0])) > 1 {
		words := rows[0]
		rows = nil
		for _, word := range words.labels {
			rows = append(rows, regionRow{words.line, splitLabels(word)})
		}
	}
	return rows, nil
}

// onlyList returns the board of a JSON object. A second list might hold queens,
// so it is not passed over.
func onlyList(text string) (string, error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		return "", fmt.Errorf("this is not one JSON object: %w", err)
	}
	maps.DeleteFunc(fields, func(_ string, value json.RawMessage) bool { return value[0] != '[' })
	if len(fields) != 1 {
		return "", fmt.Errorf("the JSON object has %d lists, and must have one: the rows of the board", len(fields))
	}
	return string(slices.Collect(maps.Values(fields))[0]), nil
}

// splitLabels splits a row at its delimiters, or else at its spaces, or else
// into characters.
func splitLabels(text string) []string {
	isDelimiter := func(c rune) bool { return strings.ContainsRune(",;|\t", c) }
	isPadding := func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`"'“”‘’`, c) }
	for _, isSeparator := range []func(rune) bool{isDelimiter, unicode.IsSpace} {
		var labels []string
		for field := range strings.FieldsFuncSeq(text, isSeparator) {
			if label := strings.TrimFunc(field, isPadding); label != "" {
				labels = append(labels, label)
			}
		}
		if len(labels) != 1 {
			return labels
		}
		text = labels[0]
	}
	// Some coloured squares come with a variation selector.
	return strings.Split(strings.ReplaceAll(text, "\ufe0f", ""), "")
}

func checkSquare(rows []regionRow) error {
	if len(rows) == 0 {
		return errors.New("there is no board in it")
	}
	// The median is the width of most rows, so that the odd one gets the blame.
	byWidth := slices.SortedFunc(slices.Values(rows), func(a, b regionRow) int { return cmp.Compare(len(a.labels), len(b.labels)) })
	width := len(byWidth[len(rows)/2].labels)
	for i, r := range rows {
		if len(r.labels) == width {
			continue
		}
		advice := ""
		if i == 0 || i == len(rows)-1 {
			advice = `; if it is a title or a note, put "# " before it`
		}
		return textio.Errorf(r.line, "the board is not square: the row %s has length %d, but others have %d%s",
			textio.Quote(strings.Join(r.labels, " ")), len(r.labels), width, advice)
	}
	if len(rows) != width {
		return fmt.Errorf("the board is not square: its height is %d, but its width is %d", len(rows), width)
	}
	return nil
}

// numberRegions tells A from a only if that gives the right number of regions.
func numberRegions(rows []regionRow) (Regions, error) {
	p := Regions{Problem: board.Problem{N: len(rows)}}
	var cells []string
	for _, r := range rows {
		cells = append(cells, r.labels...)
	}
	labels := distinct(cells)
	if len(labels) != p.Problem.N {
		for i, label := range cells {
			cells[i] = strings.ToUpper(label)
		}
		labels = distinct(cells)
	}
	if len(labels) != p.Problem.N {
		return p, fmt.Errorf("a board of side %d needs %[1]d regions, but this has %d: %s", p.Problem.N, len(labels), textio.Quote(strings.Join(labels, " ")))
	}
	for _, label := range cells {
		region, _ := slices.BinarySearchFunc(labels, label, compareLabels)
		p.Of = append(p.Of, region)
	}
	p.Labels = labels
	return p, nil
}

func distinct(labels []string) []string {
	return slices.Compact(slices.SortedFunc(slices.Values(labels), compareLabels))
}

// compareLabels puts 9 before 10, and Z before AA.
func compareLabels(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }
