// Package chart draws a study on the canvases of gonum/plot.
//
// It lays out its own axes and legend. The package gonum.org/v1/plot itself would
// parse twelve fonts as every nqsat command starts, and double what plots cost there.
package chart

import (
	"bytes"
	"image/color"
	"io"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/nqsat/nqsat/internal/compare"
	"github.com/nqsat/nqsat/internal/textio"
)

// A Format is a kind of picture file.
type Format string

// The formats.
const (
	SVG Format = "svg"
	PNG Format = "png"
	PDF Format = "pdf"
)

// Lengths, in points.
const (
	panelWidth vg.Length = 460
	tallPanel  vg.Length = 300 // when it is alone
	shortPanel vg.Length = 200
	margin     vg.Length = 12
)

// widestStandIn is how much more room an SVG's text may need in the viewer's own
// font. DejaVu Sans and Verdana take about a sixth more.
const widestStandIn = 1.3

// Write draws the figure that suits the study's axis, with the legend beside it.
func Write(w io.Writer, s *compare.Study, format Format) error {
	pen, err := newPen()
	if err != nil {
		return err
	}
	f := newFigure(s)
	for i, e := range f.legend {
		f.legend[i].label = format.label(e.label)
	}
	legend, panels := f.legend.size(pen), vg.Length(len(f.panels))
	if format == SVG {
		legend.X *= widestStandIn
	}
	height := max(tallPanel, shortPanel*panels, topGutter+legend.Y)
	canvas := format.newCanvas(panelWidth+legend.X+4*margin, height+2*margin)

	whole := draw.New(canvas)
	whole.SetColor(color.White) // stays readable on a dark page
	whole.Fill(whole.Path())
	inside := draw.Crop(whole, margin, -margin, margin, -margin)
	tiles := draw.Tiles{Rows: len(f.panels), Cols: 1, PadY: margin, PadRight: legend.X + 2*margin}
	for i, p := range f.panels {
		p.draw(tiles.At(inside, 0, i), pen)
	}
	f.legend.draw(draw.Crop(inside, panelWidth+2*margin, 0, 0, -topGutter), pen)

	var file bytes.Buffer
	if _, err := canvas.WriteTo(&file); err != nil {
		return err
	}
	_, err = w.Write(format.polish(file.Bytes()))
	return err
}

func (f Format) newCanvas(width, height vg.Length) vg.CanvasWriterTo {
	switch f {
	case PNG:
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(160))}
	case PDF:
		return vgpdf.New(width, height)
	}
	return vgsvg.New(width, height)
}

// polish gives an SVG's font the stand-ins that have the same widths.
func (f Format) polish(file []byte) []byte {
	if f != SVG {
		return file
	}
	return bytes.ReplaceAll(file,
		[]byte(`style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`),
		[]byte(`style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`))
}

// label makes a name from outside fit to draw.
func (f Format) label(name string) string {
	const head, tail = 18, 30
	if letters := []rune(name); len(letters) > head+tail+len("...") {
		name = string(letters[:head]) + "..." + string(letters[len(letters)-tail:])
	}
	if f == PDF { // its fonts have one byte a letter
		quoted := strconv.QuoteToASCII(name)
		return quoted[1 : len(quoted)-1]
	}
	return strings.ReplaceAll(textio.Printable(name), "\n", `\n`)
}
