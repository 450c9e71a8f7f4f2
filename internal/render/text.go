package render

import "slices"

// MaxTextN is the side of the widest board that is drawn as text.
const MaxTextN = 40

// Only the foreground is coloured, from the terminal's own palette, so that a
// board reads well on a light theme and on a dark one.
const (
	plain     = "\x1b[0m"
	faint     = "\x1b[0;2m"
	boldRed   = "\x1b[0;1;31m"
	boldGreen = "\x1b[0;1;32m"
	boldBlue  = "\x1b[0;1;34m"
	alarm     = "\x1b[0;1;97;41m" // white on red, for a cell that has a colour of its own
	yellow    = "\x1b[0;33m"
)

// AppendText appends the board with its coordinates, in ANSI colours if color
// is set. Past [MaxTextN] it appends only a list of the queens, if there are any.
//
//	   1  2  3  4
//	1  . [Q] .  /     [Q] a given queen     # a blocked cell
//	2  #  .  /  Q      Q  a found queen     / an excluded diagonal
//	3 >Q< /  .  .     >Q< a marked cell
//	4  /  .  Q  .
func (p Picture) AppendText(dst []byte, color bool) []byte {
	n := p.Problem.N
	if n < 1 || n > MaxTextN {
		return p.AppendList(dst)
	}
	var squares [MaxTextN * MaxTextN]square
	p.paint(squares[:n*n])
	if p.Regions != nil {
		return p.regionMap().appendText(dst, slices.Clone(squares[:n*n]), color)
	}

	t := textWriter{out: dst, color: color, wideLabels: n > 9}
	t.startLine(0)
	for col := 1; col <= n; col++ {
		t.out = append(t.out, tens(col), units(col), ' ')
	}
	t.endLine()
	for row := range n {
		t.startLine(row + 1)
		t.cells(squares[row*n : (row+1)*n])
		t.endLine()
	}
	return t.out
}

// A textWriter appends the lines of a board. Between cells the colour is faint.
type textWriter struct {
	out        []byte
	color      bool
	wideLabels bool
}

// startLine writes a row's number, or blanks for row 0.
func (t *textWriter) startLine(row int) {
	if t.color {
		t.out = append(t.out, faint...)
	}
	if t.wideLabels {
		t.out = append(t.out, tens(row))
	}
	if row == 0 {
		t.out = append(t.out, ' ', ' ')
	} else {
		t.out = append(t.out, units(row), ' ')
	}
}

func (t *textWriter) cells(row []square) {
	out := t.out
	for _, s := range row {
		if s == 0 {
			out = append(out, ' ', '.', ' ')
			continue
		}
		text, color := s.look()
		if t.color {
			out = append(append(out, color...), text[0], text[1])
			if text[2] != ' ' {
				out = append(append(out, text[2]), faint...)
			} else {
				out = append(append(out, faint...), ' ')
			}
		} else {
			out = append(out, text[:]...)
		}
	}
	t.out = out
}

func (t *textWriter) endLine() {
	if last := len(t.out) - 1; t.out[last] == ' ' {
		t.out = t.out[:last]
	}
	if t.color {
		t.out = append(t.out, plain...)
	}
	t.out = append(t.out, '\n')
}

// look returns the three characters that show s, and their colour.
func (s square) look() (text [3]byte, color string) {
	text, color = [3]byte{' ', '.', ' '}, yellow
	switch {
	case s&given != 0:
		text, color = [3]byte{'[', 'Q', ']'}, boldBlue
	case s&found != 0:
		text[1], color = 'Q', boldGreen
	case s&white != 0:
		text[1], color = 'W', boldGreen
	case s&black != 0:
		text[1], color = 'B', boldBlue
	case s&blocked != 0, s&(rising|falling) == rising|falling:
		text[1] = '#'
	case s&rising != 0:
		text[1] = '/'
	case s&falling != 0:
		text[1] = '\\'
	}
	if s&marked != 0 {
		text[0], text[2], color = '>', '<', boldRed
	}
	return text, color
}

func tens(number int) byte {
	if number < 10 {
		return ' '
	}
	return byte('0' + number/10)
}

func units(number int) byte { return byte('0' + number%10) }
