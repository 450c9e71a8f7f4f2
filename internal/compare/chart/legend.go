package chart

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

type legend []entry

type entry struct {
	label  string
	sample func(c draw.Canvas, left, right vg.Point)
}

// The legend's measures, in points.
const (
	entryHeight vg.Length = 17
	sampleWidth vg.Length = 26
	labelStart  vg.Length = sampleWidth + 6
)

func legendStyle(pen pen) draw.TextStyle { return pen.style(11, draw.XLeft, middle) }

func (l legend) size(pen pen) (size vg.Point) {
	for _, e := range l {
		size.X = max(size.X, labelStart+legendStyle(pen).Width(e.label))
		size.Y += entryHeight
	}
	return size
}

func (l legend) draw(c draw.Canvas, pen pen) {
	left := vg.Point{X: c.Min.X, Y: c.Max.Y - entryHeight/2}
	for _, e := range l {
		e.sample(c, left, left.Add(vg.Point{X: sampleWidth}))
		c.FillText(legendStyle(pen), left.Add(vg.Point{X: labelStart}), e.label)
		left.Y -= entryHeight
	}
}

func (l look) sample(c draw.Canvas, left, right vg.Point) {
	c.StrokeLines(l.line, []vg.Point{left, right})
	c.DrawGlyphNoClip(l.mark, left.Add(right).Scale(0.5))
}

func timeoutSample(c draw.Canvas, left, right vg.Point) {
	c.StrokeLines(timeoutLine(), []vg.Point{left, right})
}

func crossSample(c draw.Canvas, left, right vg.Point) {
	drawCross(c, grey(), left.Add(right).Scale(0.5))
}
