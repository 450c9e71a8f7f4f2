package chart

import (
	"cmp"
	"hash/crc32"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/satsolve"
)

// A look tells one curve from the others.
type look struct {
	line draw.LineStyle
	mark draw.GlyphStyle
}

var (
	marks = [...]draw.GlyphDrawer{
		draw.CircleGlyph{}, polygon{4, 45}, polygon{3, 90}, polygon{4, 0}, polygon{3, -90}, polygon{3, 0},
	}
	dashes = [...][]vg.Length{nil, {5, 2}, {1.5, 2}, {6, 2, 1.5, 2}}
)

// variant keeps the colour, and moves on by some marks and dashes.
func (l look) variant(steps int) look {
	l.mark.Shape = marks[(slices.Index(marks[:], l.mark.Shape)+steps)%len(marks)]
	l.line.Dashes = dashes[steps%len(dashes)]
	return l
}

// lookOf goes by the contestant alone, so that it looks the same in every figure.
// Colour, mark and dashes all vary, so that none has to do the job alone. The
// colours are Okabe and Ito's without the yellow, then some of Paul Tol's: both
// sets suit colour-blind readers.
func lookOf(c compare.Contestant) look {
	colors := [...]color.NRGBA{
		{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
		{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x00, 0x00, 0x00, 0xff}, {0x88, 0x22, 0x55, 0xff},
		{0x99, 0x99, 0x33, 0xff}, {0x33, 0x22, 0x88, 0xff}, {0x88, 0x88, 0x88, 0xff},
	}

	// An encoding or a solver moves the colour past those of the three usual engines.
	usual := []kind.Engine{kind.SAT, kind.Backtrack, kind.Native}
	others := slices.DeleteFunc(kind.Engines(), func(name kind.Engine) bool { return slices.Contains(usual, name) })
	byEngine := max(0, slices.Index(append(usual, others...), c.Engine))
	byEncoding, bySolver := placeAfter(len(usual), append(encode.Encodings(), encode.PB), c.Encoding), 0
	byEncoding += placeAfter(len(usual), encode.CardEncodings(), c.CardEncoding) +
		len(encode.CardEncodings())*placeAfter(1, encode.PBEncodings(), c.PBEncoding)
	byEncoding += placeAfter(len(usual), csp.Encodings()[1:], c.IntEncoding)
	if c.Solver != "" && c.Solver != string(satsolve.Gophersat) {
		name := filepath.Base(c.Solver)
		if format, _, hasFormat := strings.Cut(c.Solver, "="); hasFormat {
			name = format + name
		}
		known := strings.Fields(`cadical kissat minisat glucose cryptominisat5 picosat clasp cdcl
			dpll sat4j glpsol minizinc clingo cbc`)
		bySolver = cmp.Or(placeAfter(len(usual), known, name), 1+int(crc32.ChecksumIEEE([]byte(name))>>8))
	}
	ink, dash := colors[(byEngine+byEncoding+bySolver)%len(colors)], dashes[0]
	if bySolver > 0 {
		dash = dashes[1+bySolver%(len(dashes)-1)]
	}
	mark := marks[(byEngine+2*byEncoding+byEncoding/len(marks))%len(marks)]
	return look{
		draw.LineStyle{Color: ink, Width: 1.4, Dashes: dash},
		draw.GlyphStyle{Color: ink, Radius: 3.2, Shape: mark},
	}
}

// placeAfter numbers the items of a list from first, and gives 0 for any other.
func placeAfter[T comparable](first int, list []T, item T) int {
	if i := slices.Index(list, item); i >= 0 {
		return first + i
	}
	return 0
}

// A polygon is a filled, regular mark.
type polygon struct {
	corners int
	first   float64 // the direction of a corner, in degrees
}

func (p polygon) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	radius := style.Radius * (1 + 1/vg.Length(p.corners)) // to look as large as a circle
	var outline []vg.Point
	for i := range p.corners {
		sin, cos := math.Sincos(2 * math.Pi * (p.first/360 + float64(i)/float64(p.corners)))
		outline = append(outline, at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius)))
	}
	c.FillPolygon(style.Color, outline)
}

func grey() color.Color { return color.Gray{Y: 0x55} }

// plainLook is for a curve that belongs to no contestant.
func plainLook() look {
	l := lookOf(compare.Contestant{})
	l.line.Color, l.mark.Color = grey(), grey()
	return l
}

func axisLine() draw.LineStyle { return draw.LineStyle{Color: color.Black, Width: 0.6} }
func gridLine() draw.LineStyle { return draw.LineStyle{Color: color.Gray{Y: 0xdd}, Width: 0.5} }

func timeoutLine() draw.LineStyle {
	return draw.LineStyle{Color: grey(), Width: 0.8, Dashes: []vg.Length{3, 3}}
}

func drawCross(c draw.Canvas, ink color.Color, at vg.Point) {
	const arm = 4
	style := draw.LineStyle{Color: ink, Width: 2}
	c.StrokeLine2(style, at.X-arm, at.Y-arm, at.X+arm, at.Y+arm)
	c.StrokeLine2(style, at.X-arm, at.Y+arm, at.X+arm, at.Y-arm)
}

// A pen writes in the figures' one font.
type pen struct {
	font    font.Font
	handler text.Handler
}

func newPen() (pen, error) {
	sans := font.Font{Typeface: "Liberation", Variant: "Sans"}
	face, err := opentype.Parse(liberationsansregular.TTF)
	return pen{sans, text.Plain{Fonts: font.NewCache(font.Collection{{Font: sans, Face: face}})}}, err
}

// middle centres the small letters and digits on a height, as draw.YCenter does not.
const middle draw.YAlignment = -0.38

func (p pen) style(size vg.Length, x draw.XAlignment, y draw.YAlignment) draw.TextStyle {
	return draw.TextStyle{Color: color.Black, Font: font.From(p.font, size), XAlign: x, YAlign: y, Handler: p.handler}
}
