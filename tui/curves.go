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

// behind returns the seeds whose band goes behind the curves, if any.
func (c *curves) behind() *seeds {
	if c.pane == nil && c.seeds.describes(c.frame.Spec) || c.pane != nil && c.pane == c.seeds {
		return c.seeds
	}
	return nil
}

// dresser returns a function that gives a figure the person's present choices, if it is a curve. Any goroutine may call it.
func (c *curves) dresser(name string) func(plain *figure.Figure) *figure.Figure {
	at := slices.IndexFunc(c.frame.Catalog.Curves, func(curve sim.Curve) bool { return curve.Name == name })
	if at < 0 {
		return func(plain *figure.Figure) *figure.Figure { return plain }
	}
	curve := c.frame.Catalog.Curves[at]
	logSteps, logValues := c.axes(curve)
	band := c.behind().band(curve)
	return func(plain *figure.Figure) *figure.Figure {
		f := *plain
		if plot, ok := f.Body.(figure.Plot); ok {
			if plot.X.Log, plot.Y.Log = logSteps, logValues; band.X != nil {
				own := plot.Series[len(plot.Series)-1]
				own.Name, own.Low, own.High = "this run", nil, nil
				plot.Series = []figure.Series{own, band}
				f.Reading = "This run, over the median and the range of other seeds trained with the same settings."
			}
			f.Body = plot
		}
		return &f
	}
}

// dress applies the dresser, and returns the same pointer for as long as nothing changes.
func (c *curves) dress(name string, plain *figure.Figure) *figure.Figure {
	if plain == nil {
		return nil
	}
	last := c.dressed[name]
	want := dressing{plain: plain, turns: c.turns, seeds: c.behind(), dressed: last.dressed}
	if want.seeds != nil {
		want.count = want.seeds.ended
	}
	if want != last {
		want.dressed = c.dresser(name)(plain)
		c.dressed[name] = want
	}
	return want.dressed
}
