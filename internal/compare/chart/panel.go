package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A panel is a pair of axes and the curves between them.
type panel struct {
	title   string
	x, y    axis
	series  []*series
	timeout float64 // where a line crosses the panel; 0 for none
}

// The room around a panel's frame, in points.
const (
	leftGutter   vg.Length = 64
	bottomGutter vg.Length = 40
	topGutter    vg.Length = 28
	tickLength   vg.Length = 5
)

// A frame is the rectangle within a panel's axes.
type frame struct {
	draw.Canvas
	x, y axis
}

// place puts a value that is off the axes on the frame's edge.
func (f frame) place(x, y float64) vg.Point {
	return vg.Point{X: f.X(f.x.fraction(x)), Y: f.Y(f.y.fraction(y))}
}

func (p panel) draw(c draw.Canvas, pen pen) {
	f := frame{draw.Crop(c, leftGutter, 0, bottomGutter, -topGutter), p.x, p.y}
	c.FillText(pen.style(13, draw.XLeft, draw.YTop), vg.Point{X: f.Min.X, Y: c.Max.Y}, p.title)
	c.FillText(pen.style(11, draw.XCenter, draw.YBottom), vg.Point{X: f.Center().X, Y: c.Min.Y + 4}, p.x.title)
	upright := pen.style(11, draw.XCenter, draw.YTop)
	upright.Rotation = math.Pi / 2
	c.FillText(upright, vg.Point{X: c.Min.X, Y: f.Center().Y}, p.y.title)

	for _, t := range p.x.ticks {
		f.drawTick(t, f.place(t.value, p.y.min), f.place(t.value, p.y.max), vg.Point{Y: -1},
			pen.style(10, draw.XCenter, draw.YTop))
	}
	for _, t := range p.y.ticks {
		f.drawTick(t, f.place(p.x.min, t.value), f.place(p.x.max, t.value), vg.Point{X: -1},
			pen.style(10, draw.XRight, middle))
	}
	f.StrokeLines(axisLine(), []vg.Point{{X: f.Min.X, Y: f.Max.Y}, f.Min, {X: f.Max.X, Y: f.Min.Y}})
	if p.timeout > 0 {
		f.StrokeLines(timeoutLine(), []vg.Point{f.place(p.x.min, p.timeout), f.place(p.x.max, p.timeout)})
	}
	for _, s := range p.series {
		s.draw(f)
	}
}

// drawTick marks the axis at foot. A labelled tick has a grid line to the far side.
func (f frame) drawTick(t tick, foot, far, outward vg.Point, style draw.TextStyle) {
	length := tickLength / 2
	if t.label != "" {
		length = tickLength
		f.StrokeLines(gridLine(), []vg.Point{foot, far})
		f.FillText(style, foot.Add(outward.Scale(tickLength+3)), t.label)
	}
	f.StrokeLines(axisLine(), []vg.Point{foot, foot.Add(outward.Scale(length))})
}
