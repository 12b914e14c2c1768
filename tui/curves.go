package tui

import (
	"slices"

	"gainfield/sim"
	"gainfield/sim/figure"
)

// curves holds the person's choices about the learning curves: their axes, and
// the band of many seeds behind them.
type curves struct {
	*workbench
	turns   int // presses of L
	dressed map[string]dressing
}

type dressing struct {
	plain   *figure.Figure
	turns   int
	seeds   *seeds
	count   int // of the seeds that had ended
	dressed *figure.Figure
}

func newCurves(w *workbench) curves { return curves{workbench: w, dressed: map[string]dressing{}} }

// axes returns which axes of a curve are logarithmic.
func (c *curves) axes(curve sim.Curve) (steps, values bool) {
	// A range that is fixed, or holds zero by nature, stays linear.
	if curve.Axis.Fixed() || !curve.Axis.Log {
		return curve.LogSteps != (c.turns%2 == 1), false
	}
	return curve.LogSteps != (c.turns%2 == 1), c.turns%4 < 2
}

func (c *curves) turnAxes() {
	c.turns++
	steps, values := c.axes(c.frame.Catalog.Curves[0])
	kind := map[bool]string{true: "log", false: "linear"}
	c.notice = notice{figure.Plain, "Steps on a " + kind[steps] + " axis, values on a " + kind[values] + " one."}
}

// dress returns a figure as it is or, if it is a curve, with the person's choices.
func (c *curves) dress(name string, plain *figure.Figure) *figure.Figure {
	at := slices.IndexFunc(c.frame.Catalog.Curves, func(curve sim.Curve) bool { return curve.Name == name })
	if plain == nil || at < 0 {
		return plain
	}
	want := dressing{plain: plain, turns: c.turns}
	if c.pane == nil && c.seeds.describes(c.frame.Spec) || c.pane != nil && c.pane == c.seeds {
		want.seeds, want.count = c.seeds, c.seeds.ended
	}
	if last := c.dressed[name]; last.dressed != nil {
		if want.dressed = last.dressed; want == last {
			return last.dressed
		}
	}
	f, curve := *plain, c.frame.Catalog.Curves[at]
	if plot, ok := f.Body.(figure.Plot); ok {
		plot.X.Log, plot.Y.Log = c.axes(curve)
		if band := want.seeds.band(curve); band.X != nil {
			own := plot.Series[len(plot.Series)-1]
			own.Name, own.Low, own.High = "this run", nil, nil
			plot.Series = []figure.Series{own, band}
			f.Reading = "This run, over the median and the range of other seeds trained with the same settings."
		}
		f.Body = plot
	}
	want.dressed = &f
	c.dressed[name] = want
	return &f
}
