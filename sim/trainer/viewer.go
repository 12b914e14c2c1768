package trainer

import (
	"context"
	"maps"
	"sync"
	"time"

	"gainfield/sim"
	"gainfield/sim/figure"
	"gainfield/sim/run"
)

// A Request is what the screen wants to show.
type Request struct {
	Figures []Wanted
	Unit    int
	Probe   sim.Values
}

// Wanted is one figure of a request.
type Wanted struct {
	Name string
	// Draw, if not nil, makes a figure that is not among the twin's own. It is
	// called on the viewer's goroutine.
	Draw func(t *run.Twin, unit int, probe sim.Values) figure.Figure
}

// A Frame is an update with its figures.
type Frame struct {
	Update
	// Figures holds the same pointer for as long as a figure has not been made again.
	Figures map[string]*figure.Figure
	Units   int
	Doing   string // the model's own word on what it is doing
	// Catalog is for its names and meanings: its functions are the viewer's alone.
	Catalog sim.Catalog
}

// A Viewer makes frames from a trainer's updates.
type Viewer struct {
	trainer *Trainer
	changed chan struct{}

	mu      sync.Mutex
	request Request

	// The rest belongs to the caller of Next.
	update Update
	twin   run.Twin
	last   Request
	made   map[string]drawing
	behind bool // some figures of the last frame are out of date
}

type drawing struct {
	figure *figure.Figure
	of     *run.Snapshot // nil once the unit or the probe has changed
	cost   time.Duration
	at     time.Time
}

// NewViewer returns the one viewer of a trainer.
func NewViewer(t *Trainer) *Viewer {
	return &Viewer{trainer: t, changed: make(chan struct{}, 1)}
}

// Want replaces the request. Any goroutine may call it, and it does not wait.
func (v *Viewer) Want(r Request) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.request = r
	signal(v.changed)
}

// Next waits for an update or a new request, and makes its frame. It fails once
// the trainer has stopped. Only one call may be under way at a time; the caller
// sets the frame rate by when it makes the next.
func (v *Viewer) Next(ctx context.Context) (Frame, error) {
	catchUp := v.behind && v.update.Status != Running && len(v.trainer.updates) == 0
	if !catchUp {
		changed := v.changed
		if v.update.Snapshot == nil {
			changed = nil
		}
		select {
		case v.update = <-v.trainer.updates:
		case <-changed:
		case <-v.trainer.stopped:
			return Frame{}, v.trainer.failure
		case <-ctx.Done():
			return Frame{}, ctx.Err()
		}
	}
	if !v.update.SameModel(v.twin.Snapshot) {
		v.made = nil // so that no frame mixes two networks
	}
	if err := v.twin.Show(v.update.Snapshot); err != nil {
		return Frame{}, err
	}
	frame := Frame{Update: v.update, Figures: v.figures(catchUp), Units: v.twin.Catalog.Units(), Catalog: v.twin.Catalog}
	if doing := v.twin.Catalog.Status; doing != nil {
		frame.Doing = doing()
	}
	return frame, nil
}

// figures makes the wanted figures that are due. While training runs, each gets
// a tenth of the time at most. While it is paused, a slow figure waits for a
// frame of its own, so that it does not hold up the rest.
func (v *Viewer) figures(catchUp bool) map[string]*figure.Figure {
	const share = 10
	v.mu.Lock()
	request := v.request
	v.mu.Unlock()
	moved := request.Unit != v.last.Unit || !maps.Equal(request.Probe, v.last.Probe)
	figures, made := map[string]*figure.Figure{}, map[string]drawing{}
	v.behind = false
	for _, wanted := range request.Figures {
		d := v.made[wanted.Name]
		if moved {
			d.of = nil
		}
		due := d.cost < FrameTime || catchUp
		if v.update.Status == Running {
			due = time.Since(d.at) >= share*d.cost
		}
		switch {
		case d.of == v.update.Snapshot:
		case due:
			start := time.Now()
			d = drawing{figure: v.draw(wanted, request), of: v.update.Snapshot, at: start}
			d.cost = time.Since(start)
		default:
			v.behind = true
		}
		figures[wanted.Name], made[wanted.Name] = d.figure, d
	}
	v.last, v.made = request, made
	return figures
}

func (v *Viewer) draw(wanted Wanted, request Request) *figure.Figure {
	if wanted.Draw != nil {
		f := wanted.Draw(&v.twin, request.Unit, request.Probe)
		return &f
	}
	f, err := v.twin.Figure(wanted.Name, request.Unit, request.Probe)
	if err != nil {
		f = figure.Figure{Title: wanted.Name, Body: figure.Note("n/a with these settings.")}
	}
	return &f
}
