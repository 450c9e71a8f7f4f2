package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A series is one contestant's curve.
type series struct {
	look
	points []point
}

type point struct {
	x, y      float64 // y is +Inf where the curve has a gap
	low, high float64 // the ends of a bar; high is +Inf for one that leaves the panel
	timedOut  bool
	nudge     vg.Length // sideways, so that crosses do not hide each other
}

// mostMarks is how many marks a curve can have before they blur.
const mostMarks = 30

func (s *series) draw(f frame) {
	curves := [][]vg.Point{nil}
	for _, point := range s.points {
		if last := len(curves) - 1; math.IsInf(point.y, 1) {
			curves = append(curves, nil)
		} else {
			curves[last] = append(curves[last], f.place(point.x, point.y).Add(vg.Point{X: point.nudge}))
		}
	}
	f.StrokeLines(s.line, curves...)

	every := 1 + (len(s.points)-1)/mostMarks
	for i, point := range s.points {
		switch {
		case point.timedOut:
			drawCross(f.Canvas, s.line.Color, f.place(point.x, point.y).Add(vg.Point{X: point.nudge}))
		case !math.IsInf(point.y, 1) && (len(s.points)-1-i)%every == 0:
			if point.high > point.low {
				bar := []vg.Point{f.place(point.x, point.low), f.place(point.x, point.high)}
				f.StrokeLines(draw.LineStyle{Color: s.line.Color, Width: 0.7}, bar)
			}
			f.DrawGlyphNoClip(s.mark, f.place(point.x, point.y))
		}
	}
}

// spreadCrosses sets the timeouts at one place side by side.
func spreadCrosses(all []*series) {
	const step, widest vg.Length = 7, 24
	crosses := map[float64][]*point{}
	for _, s := range all {
		for i, point := range s.points {
			if point.timedOut {
				crosses[point.x] = append(crosses[point.x], &s.points[i])
			}
		}
	}
	for _, together := range crosses {
		count := vg.Length(len(together))
		for i, point := range together {
			point.nudge = min(step, widest/count) * (vg.Length(i) - (count-1)/2)
		}
	}
}
