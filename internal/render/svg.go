package render

import (
	"bufio"
	"fmt"
	"html"
	"image"
	"io"
	"math"
	"unicode/utf8"

	"github.com/nqsat/nqsat/board"
)

// The limits of SVG.
const (
	MaxSVGN  = 1000 // the side of the widest board
	MaxSheet = 100  // the most boards in one image
)

const (
	cellSize  = 40   // in the drawing's own units
	maxPixels = 1200 // a wider drawing is scaled down
	maxLabels = 50   // a wider board labels only every fifth, tenth… line
)

// svgShapes defines the checker pattern and what can stand on a cell. The queen
// is a path, so that she looks the same whatever fonts are installed.
const svgShapes = `<defs>
<pattern id="checks" width="80" height="80" patternUnits="userSpaceOnUse"><path d="M0 0h80v80H0z" fill="#f2e6d0"/><path d="M40 0h40v40H40zM0 40h40v40H0z" fill="#cfb08a"/></pattern>
<g id="crown" stroke-width="1.2" stroke-linejoin="round"><path d="M11 28L6.5 13L13.5 21L14 9.5L18 20L20 8L22 20L26 9.5L26.5 21L33.5 13L29 28zM10.5 30.5h19v3.5h-19z"/><circle cx="6.5" cy="12" r="1.8"/><circle cx="13.8" cy="8.5" r="1.8"/><circle cx="20" cy="7" r="1.8"/><circle cx="26.2" cy="8.5" r="1.8"/><circle cx="33.5" cy="12" r="1.8"/></g>
<use id="found" href="#crown" fill="#222" stroke="#222"/>
<use id="white" href="#crown" fill="#fff" stroke="#222"/>
<use id="black" href="#found"/>
<g id="given"><rect x="1" y="1" width="38" height="38" rx="5" fill="#2563a8"/><use href="#crown" fill="#fff" stroke="#fff"/></g>
<path id="blocked" d="M0 0h40v40H0z" fill="#4b4b52" fill-opacity=".8"/>
<path id="rising" d="M0 40L40 0" stroke="#a8432a" stroke-width="3"/>
<path id="falling" d="M0 0L40 40" stroke="#a8432a" stroke-width="3"/>
<g id="marked"><path d="M5 5h30v30H5z" fill="none" stroke="#fff" stroke-width="2"/><path d="M2 2h36v36H2z" fill="#e11" fill-opacity=".2" stroke="#e11" stroke-width="4"/></g>
</defs>
`

// WriteSVG writes the board as an SVG image that refers to nothing outside it.
func (p Picture) WriteSVG(w io.Writer) error {
	n := p.Problem.N
	if err := checkSVGSide(n); err != nil {
		return err
	}
	margin := labelStep(n) * cellSize * 3 / 4
	whole := n*cellSize + 2*margin
	out := bufio.NewWriter(w)
	startSVG(out, fmt.Sprintf("%d×%[1]d queens board", n), image.Rect(-margin, -margin, whole-margin, whole-margin))
	writeLabels(out, n, labelStep(n))
	p.writeBoard(out)
	out.WriteString("</svg>\n")
	return out.Flush()
}

// WriteSheet writes boards of one side as one SVG image, numbered from 1 and
// in rows under a title. There must be from 1 to [MaxSheet].
func WriteSheet(w io.Writer, title string, boards []Picture) error {
	n := boards[0].Problem.N
	if err := checkSVGSide(n); err != nil {
		return err
	}
	columns := int(math.Ceil(math.Sqrt(float64(len(boards)))))
	rows := (len(boards) + columns - 1) / columns
	// The gaps and the lettering grow with the sheet, which is scaled down as a whole.
	side := n * cellSize
	font := max(14, side*max(columns, 4)/72)
	gap := 2 * font
	width := max(columns*(side+gap)+gap, utf8.RuneCountInString(title)*font*3/4+2*gap)

	out := bufio.NewWriter(w)
	startSVG(out, title, image.Rect(-gap, -2*gap-font/2, width-gap, rows*(side+gap)))
	fmt.Fprintf(out, `<g font-family="sans-serif" font-size="%d" fill="#555">`+"\n", font)
	fmt.Fprintf(out, `<text y="%d" font-size="%d" fill="#222">%s</text>`+"\n", -gap-font/4, font*5/4,
		html.EscapeString(title))
	for i, p := range boards {
		fmt.Fprintf(out, `<g transform="translate(%d %d)"><text y="%d">%d</text>`+"\n", i%columns*(side+gap),
			i/columns*(side+gap), -font/3, i+1)
		p.writeBoard(out)
		out.WriteString("</g>\n")
	}
	out.WriteString("</g>\n</svg>\n")
	return out.Flush()
}

func checkSVGSide(n int) error {
	if n > MaxSVGN {
		return fmt.Errorf("n = %d is %w to draw as SVG: the limit is %d", n, board.ErrTooLarge, MaxSVGN)
	}
	return board.Problem{N: n}.Validate()
}

// startSVG opens an image that shows the given part of the plane, on white.
func startSVG(out *bufio.Writer, title string, view image.Rectangle) {
	x, y, width, height := view.Min.X, view.Min.Y, view.Dx(), view.Dy()
	pixels := min(width, maxPixels)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="%d %d %d %d" role="img">`+"\n",
		pixels, pixels*height/width, x, y, width, height)
	fmt.Fprintf(out, "<title>%s</title>\n", html.EscapeString(title))
	out.WriteString(svgShapes)
	fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%d" fill="#fff"/>`+"\n", x, y, width, height)
}

// writeBoard draws the cells and what is on them, with the top left corner at the origin.
func (p Picture) writeBoard(out *bufio.Writer) {
	n := p.Problem.N
	squares := make([]square, n*n)
	p.paint(squares)
	if p.Regions != nil {
		p.regionMap().writeSVG(out, squares)
	} else {
		fmt.Fprintf(out, `<rect width="%d" height="%[1]d" fill="url(#checks)" stroke="#6b5842" stroke-width="2"/>`+"\n",
			n*cellSize)
	}
	for i, s := range squares {
		if s != 0 {
			writeSquare(out, s, i%n*cellSize, i/n*cellSize)
		}
	}
}

// labelStep returns how many lines lie from one coordinate to the next.
func labelStep(n int) int {
	for _, step := range []int{1, 5, 10} {
		if n <= step*maxLabels {
			return step
		}
	}
	return 20
}

func writeLabels(out *bufio.Writer, n, step int) {
	size := 14 * step
	fmt.Fprintf(out, `<g font-family="sans-serif" font-size="%d" fill="#555" text-anchor="middle">`+"\n", size)
	for line := step; line <= n; line += step {
		middle := line*cellSize - cellSize/2
		fmt.Fprintf(out, `<text x="%d" y="%d">%d</text><text x="%d" y="%d">%[3]d</text>`+"\n",
			middle, -size*2/3, line, -size, middle+size/3)
	}
	out.WriteString("</g>\n")
}

// writeSquare draws what is on one cell, from the bottom layer up.
func writeSquare(out *bufio.Writer, s square, x, y int) {
	if s&given != 0 {
		s &^= found
	}
	for bit, shape := range [...]string{"rising", "falling", "blocked", "found", "white", "black", "given", "marked"} {
		if s&(1<<bit) != 0 {
			fmt.Fprintf(out, `<use href="#%s" x="%d" y="%d"/>`+"\n", shape, x, y)
		}
	}
}
