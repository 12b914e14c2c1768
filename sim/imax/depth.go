package imax

import (
	"fmt"
	"slices"

	"gainfield/sim"
	"gainfield/sim/figure"
)

// Depth is ten modules along a stereogram, each agreeing with its neighbours (Figs. 1b and 2).
var Depth = experiment{
	name: "imax-depth", settings: depthSettings(), phases: []phase{hiddenPhase, outputPhase},
	design:   stereoDesign(1),
	describe: func(l *learner, v sim.Values, c *sim.Catalog) { describeDepth(l, v, c) },
}.kind()

// stereoSettings declares the stereograms and the module that sees them.
func stereoSettings() []sim.Setting {
	return []sim.Setting{
		hiddenSetting(1, 4, "Planes in a module. A plane is three hidden units with the same weights, two pixels apart.", "The paper has 4."),
		{
			Name: "points", Group: worldGroup, Whole: true, Min: 2, Max: mostPoints, Default: sim.Number(4),
			Meaning: "Control points of the spline that makes a surface: 2 give a plane, and more give more curvature.", Source: "The paper has 4, and 2 to 5 in Fig. 3.",
		},
		{
			Name: "dots", Group: worldGroup, Whole: true, Min: 1, Max: mostDots, Default: sim.Number(2),
			Meaning: "Dots for each patch. The denser they are, the harder it is to match them between the eyes.", Source: "Our reading of the paper's \"sparsely\".",
		},
		{
			Name: "max_disparity", Group: worldGroup, Min: 0.25, Max: 3, Notch: 0.25, Default: sim.Number(1),
			Meaning: "The largest disparity, in pixels.", Source: "The paper has 1, and 2 in Fig. 4.",
		},
		{
			Name: "gap", Group: worldGroup, Whole: true, Max: widestGap, Default: sim.Number(6),
			Meaning: "Pixels between patches. With fewer than 6, one dot can reach two modules, which can then agree without depth.", Source: ours,
		},
		{
			Name: "dot_band", Group: worldGroup, Min: 4, Max: 16, Notch: 1, Default: sim.Number(13),
			Meaning: "The width, in pixels, over which a patch's dots fall. If none crosses the patch's edge, a linear module can read depth.", Source: ours,
		},
	}
}

func depthSettings(own ...sim.Setting) []sim.Setting {
	first := length("hidden_steps", 60, "Steps of steepest ascent that first make corresponding hidden units agree.", "Our choice. The paper has 20.")
	return slices.Concat([]sim.Setting{first}, commonSettings(300, 1000,
		sim.Setting{
			Name: "rate", Group: learningGroup, Live: true, Max: 10, Default: sim.Number(0.5),
			Meaning: "How far each plane's weights move in a step, while hidden units are made to agree.", Source: ours,
		},
		sim.Setting{
			Name: "modules", Group: networkGroup, Choices: []string{"tied", "untied"}, Default: sim.Word("tied"),
			Meaning: "Whether all ten modules share one set of weights, or each learns its own.", Source: "The paper ties them.",
		},
		pairing("Whether all the patches lie on one surface, or each on its own, which leaves neighbours nothing in common."),
	), stereoSettings(), own)
}

func newStereograms(v sim.Values, unrelated bool) stereograms {
	return stereograms{v.Int("points"), v.Int("dots"), v.Int("gap"), v.Float("dot_band"), v.Float("max_disparity"), unrelated}
}

func isUnrelated(v sim.Values) bool { return v.Word("pairing") == unrelated }

var eyeAxis = figure.Axis{Label: "eye", Names: []string{"left", "right"}}

// stereoBank is the module of Fig. 1b.
func stereoBank(title string, planes, outputs int) bank {
	const eyes = 2
	return bank{
		shape: shape{
			inputs: eyes * patchWidth, planes: planes, outputs: outputs, eyes: eyes,
			shifts: (patchWidth-fieldWidth)/fieldShift + 1, field: eyes * fieldWidth, stride: eyes * fieldShift,
		},
		sheet: sheet{title: title, rows: eyes, x: figure.Axis{Label: "pixel"}, y: eyeAxis},
	}
}

var disparityHandle = handle("disparity", "Moves the whole surface in depth, in pixels.", 2, 0.1)

func stereoDesign(outputs int) func(sim.Values) *design {
	return func(v sim.Values) *design {
		d := &design{truths: patches, draw: newStereograms(v, isUnrelated(v)).draw, handle: disparityHandle}
		b := stereoBank("both eyes", v.Int("hidden"), outputs)
		if v.Word("modules") == "tied" {
			d.addBank(b, "", hiddenSpread, patches)
		}
		b.note = "in module 1" // the only one of ten untied banks that is drawn
		for prefix := ""; len(d.modules) < patches; prefix, b.title = fmt.Sprintf("module%d_", len(d.modules)+1), "" {
			d.addBank(b, prefix, hiddenSpread, 1)
		}
		d.chain()
		return d
	}
}

func depthAxis(w stereograms) figure.Axis {
	return figure.Axis{Label: "depth", Min: -w.reach, Max: w.reach}
}

// describeDepth adds what every experiment on a chain of stereo modules shows.
func describeDepth(l *learner, v sim.Values, c *sim.Catalog) stereoView {
	w := newStereograms(v, isUnrelated(v))
	view := stereoView{l.cause(span{0, patches}, depthAxis(w)), w}
	view.describe(c, "Output by depth (Fig. 2)")
	c.Figures = append(c.Figures, view.figures()...)
	return view
}
