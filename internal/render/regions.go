package render

import (
	"bufio"
	"fmt"
	"html"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/internal/textio"
)

// A regionMap draws coloured regions. Borders and a label in each cell tell
// them apart without the colours, even where a region is in several pieces.
type regionMap struct {
	n       int
	regions []int
	labels  []string
	colors  []color.RGBA
}

// regionMap labels the regions that have no label with small letters, or with
// numbers where the letters are too few.
func (p Picture) regionMap() regionMap {
	m := regionMap{n: p.Problem.N, regions: p.Regions, labels: slices.Clone(p.Labels)}
	for region := len(m.labels); region < m.n; region++ {
		m.labels = append(m.labels, either(m.n > 26, strconv.Itoa(region+1), string(rune('a'+region))))
	}
	m.colors = colorsOf(m.labels)
	return m
}

// at returns the region of a cell, or −1 off the board.
func (m regionMap) at(row, col int) int {
	if min(row, col) < 0 || max(row, col) >= m.n {
		return -1
	}
	return m.regions[row*m.n+col]
}

func (m regionMap) hasBorderAbove(row, col int) bool { return m.at(row-1, col) != m.at(row, col) }

func (m regionMap) hasBorderLeft(row, col int) bool { return m.at(row, col-1) != m.at(row, col) }

// cellTexts returns what each cell shows, with a bracket or a space on each side. A mark
// covers the label, unless the borders then leave its region in doubt: "Q=a".
func (m regionMap) cellTexts(squares []square) []string {
	labels := make([]string, len(m.labels))
	for region, label := range m.labels {
		labels[region] = asCell(label)
	}
	isShown, shows := make([]bool, len(squares)), make([]int, len(labels))
	var show func(row, col, region int)
	show = func(row, col, region int) {
		if m.at(row, col) == region && !isShown[row*m.n+col] {
			isShown[row*m.n+col] = true
			show(row-1, col, region)
			show(row+1, col, region)
			show(row, col-1, region)
			show(row, col+1, region)
		}
	}
	texts, covered := make([]string, len(squares)), make([]bool, len(squares))
	for _, isCovered := range [...]bool{false, true} {
		for i, s := range squares {
			if region := m.regions[i]; (s&^marked != 0) == isCovered && !isShown[i] {
				show(i/m.n, i%m.n, region) // a piece of the region
				shows[region]++
				covered[i] = isCovered
			}
		}
	}
	for i, s := range squares {
		look, _ := s.look()
		text := string(look[1])
		if region := m.regions[i]; s&^marked == 0 {
			text = labels[region]
		} else if covered[i] && shows[region] > 1 {
			text += "=" + labels[region]
		}
		texts[i] = string(look[0]) + text + string(look[2])
	}
	return texts
}

// appendText appends the map with what stands on it.
//
//	    1   2   3   4
//	  +-------+-------+
//	1 | a   Q | b   b |
//	  |   +---+---+   |
//	2 | a | c   c | Q |
func (m regionMap) appendText(dst []byte, squares []square, inColor bool) []byte {
	texts, width := m.cellTexts(squares), 0
	for _, text := range texts {
		width = max(width, textWidth(text))
	}
	margin := len(strconv.Itoa(m.n))
	for col := range m.n {
		dst = fmt.Appendf(dst, "%*d", either(col == 0, margin+3+width/2, width+1), col+1)
	}
	dst = append(dst, '\n')

	// put appends a piece of border, or else blanks in the colour of a cell.
	put := func(text string, row, col int) {
		if inColor && text[0] == ' ' && m.at(row, col) >= 0 {
			text = terminalStyle(m.colors[m.at(row, col)], false) + text + plain
		}
		dst = append(dst, text...)
	}
	for row := 0; ; row++ {
		dst = fmt.Appendf(dst, "%*s ", margin, "")
		for col := range m.n {
			put(m.corner(row, col), row, col)
			put(strings.Repeat(either(m.hasBorderAbove(row, col), "-", " "), width), row, col)
		}
		dst = append(append(dst, m.corner(row, m.n)...), '\n')
		if row == m.n {
			return dst
		}
		dst = fmt.Appendf(dst, "%*d ", margin, row+1)
		for col := range m.n {
			put(either(m.hasBorderLeft(row, col), "|", " "), row, col)
			s, text := squares[row*m.n+col], texts[row*m.n+col]
			room := width - textWidth(text)
			text = strings.Repeat(" ", (room+1)/2) + text + strings.Repeat(" ", room/2)
			if inColor {
				text = either(s&marked != 0, alarm, terminalStyle(m.colors[m.at(row, col)], s != 0)) + text + plain
			}
			dst = append(dst, text...)
		}
		dst = append(dst, "|\n"...)
	}
}

// corner returns the character at the top left corner of a cell.
func (m regionMap) corner(row, col int) string {
	across := m.hasBorderAbove(row, col-1) || m.hasBorderAbove(row, col)
	down := m.hasBorderLeft(row-1, col) || m.hasBorderLeft(row, col)
	if across {
		return either(down, "+", "-")
	}
	return either(down, "|", " ")
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// writeSVG lightens the middle of a dark cell that has something on it.
func (m regionMap) writeSVG(out *bufio.Writer, squares []square) {
	cells := make([][]byte, m.n) // the outlines of each region's cells
	var labels, borders, discs []byte
	for row := range m.n + 1 {
		for col := range m.n + 1 {
			x, y := col*cellSize, row*cellSize
			if m.hasBorderAbove(row, col) {
				borders = fmt.Appendf(borders, "M%d %dh%d", x, y, cellSize)
			}
			if m.hasBorderLeft(row, col) {
				borders = fmt.Appendf(borders, "M%d %dv%d", x, y, cellSize)
			}
			if region := m.at(row, col); region >= 0 {
				cells[region] = fmt.Appendf(cells[region], "M%d %dh%dv%[3]dh-%[3]dz", x, y, cellSize)
				labels = m.appendLabel(labels, region, x, y)
				if isDark(m.colors[region]) && squares[row*m.n+col] != 0 {
					discs = fmt.Appendf(discs, `<circle cx="%d" cy="%d" r="18" fill="#fff"/>`, x+cellSize/2,
						y+cellSize/2)
				}
			}
		}
	}
	for region, path := range cells {
		c := m.colors[region]
		fmt.Fprintf(out, `<path d="%s" fill="#%02x%02x%02x" stroke="#666" stroke-width=".5"/>`+"\n", path, c.R, c.G,
			c.B)
	}
	out.Write(discs)
	fmt.Fprintf(out, `<g font-family="sans-serif" font-size="9" fill="#333">%s</g>`+"\n", labels)
	fmt.Fprintf(out, `<path d="%s" stroke="#222" stroke-width="3" stroke-linecap="square"/>`+"\n", borders)
}

// appendLabel appends the label of a cell, in letters small enough to fit it.
func (m regionMap) appendLabel(dst []byte, region, x, y int) []byte {
	label := textio.Printable(strings.ReplaceAll(m.labels[region], "\n", " "))
	dst = fmt.Appendf(dst, `<text x="%d" y="%d"`, x+3, y+cellSize-4)
	if width := textWidth(label); width > 6 {
		dst = fmt.Appendf(dst, ` font-size="%.1f"`, 58/float64(width))
	}
	return fmt.Appendf(dst, "%s>%s</text>", either(isDark(m.colors[region]), ` fill="#fff"`, ""),
		html.EscapeString(label))
}
