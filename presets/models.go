package presets

import (
	"gainfield/sim"
	"gainfield/sim/hyperbf"
	"gainfield/sim/imax"
	"gainfield/sim/zipser"
)

// Models lists every kind of model that a preset can name.
func Models() []*sim.Kind {
	return []*sim.Kind{
		zipser.Location,
		zipser.Stereo,
		zipser.Area7a,
		imax.Depth, imax.Interpolate, imax.Population, imax.Pose, imax.Senses, imax.Time, imax.Stacked,
		hyperbf.Vernier,
	}
}
