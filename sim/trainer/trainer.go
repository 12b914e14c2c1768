// Package trainer runs a run in the background, for a person to watch.
//
// A Trainer's goroutine owns the run. It takes commands, none of which is ever
// dropped, and publishes updates, of which only the newest is kept. A Viewer
// turns updates into figures on other goroutines, so that neither training, a
// key nor another figure waits long for one.
//
// The package imports sim, sim/figure and sim/run.
package trainer

import (
	"context"
	"fmt"
	"sync"
	"time"

	"gainfield/sim"
	"gainfield/sim/run"
)

// Status is what a trainer is doing.
type Status string

// The statuses.
const (
	Paused  Status = "paused"
	Running Status = "running"
	Done    Status = "done"
)

// An Update is the trainer's news.
type Update struct {
	*run.Snapshot
	Status  Status
	Pace    Pace
	Rate    float64 // steps a second, while running
	Applied Ticket  // the last command carried out
	Refusal Refusal // the last command that could not be

	Units int
	Doing string // the model's own word on what it is doing
	// Catalog is for its names and meanings: its functions are the trainer's alone.
	Catalog sim.Catalog
}

// A Ticket numbers a command, from 1.
type Ticket int

// A Refusal is why a command changed nothing.
type Refusal struct {
	Ticket Ticket
	Why    error
}

type command struct {
	ticket Ticket
	// moves is set on commands that only change where the run is going. Any
	// other waits for the steps that were asked for before it.
	moves bool
	do    func(*loop) error
}

// A Trainer is the handle on a background run. Any goroutine may call its
// methods, and none but Wait waits.
type Trainer struct {
	mu     sync.Mutex
	queue  []command
	issued Ticket

	wake    chan struct{}
	updates chan Update
	stop    context.CancelFunc
	stopped chan struct{}
	// These are the goroutine's until stopped is closed.
	failure error
	last    *run.Snapshot
}

// Start hands a run to a new goroutine, paused. The goroutine ends with the
// context, or on Stop. While it trains, it asks frameTime how long to leave
// between updates; the answer to a command never waits for that.
func Start(ctx context.Context, r *run.Run, frameTime func() time.Duration) *Trainer {
	ctx, stop := context.WithCancel(ctx)
	t := &Trainer{wake: make(chan struct{}, 1), updates: make(chan Update, 1), stop: stop, stopped: make(chan struct{})}
	go func() {
		defer close(t.stopped)
		t.failure = run.Guard(func() error {
			const moment = 200 * time.Millisecond
			grace, over := context.WithCancel(context.WithoutCancel(ctx))
			defer over()
			defer context.AfterFunc(ctx, func() { time.AfterFunc(moment, over) })()
			(&loop{Trainer: t, quit: ctx, ctx: grace, run: r, goal: noGoal, frameTime: frameTime}).serve()
			t.last = r.Snapshot()
			return ctx.Err()
		})
	}()
	return t
}

// Stop asks the goroutine to end.
func (t *Trainer) Stop() { t.stop() }

// Wait waits for the goroutine to end. It returns the run as it was then or,
// if the goroutine crashed, as it was last published.
func (t *Trainer) Wait() *run.Snapshot {
	<-t.stopped
	return t.last
}

// Snapshot returns a function that waits for the run as every earlier command
// leaves it, which may be ahead of the latest update.
func (t *Trainer) Snapshot() func() *run.Snapshot {
	taken := make(chan *run.Snapshot, 1)
	t.send(false, func(l *loop) error {
		taken <- l.run.Snapshot()
		return nil
	})
	return sync.OnceValue(func() *run.Snapshot {
		select {
		case snapshot := <-taken:
			return snapshot
		case <-t.stopped:
			return t.last
		}
	})
}

func (t *Trainer) send(moves bool, do func(*loop) error) Ticket {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.issued++
	t.queue = append(t.queue, command{t.issued, moves, do})
	signal(t.wake)
	return t.issued
}

// Issued returns the last command's ticket. An update that has applied it is of
// the run as all commands so far have left it.
func (t *Trainer) Issued() Ticket {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.issued
}

func (t *Trainer) take() []command {
	t.mu.Lock()
	defer t.mu.Unlock()
	queue := t.queue
	t.queue = nil
	return queue
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Toggle pauses a running trainer, and runs a paused one. One that is done
// trains for one more length.
func (t *Trainer) Toggle() Ticket {
	return t.send(true, func(l *loop) error {
		if l.running {
			l.halt()
			return nil
		}
		if l.goal == noGoal && l.run.Step() >= l.run.End() {
			l.run.Extend()
		}
		l.start(l.end(), false)
		return nil
	})
}

// Move pauses, and goes some steps on or back from where the last move leads.
func (t *Trainer) Move(steps int64) Ticket {
	return t.send(true, func(l *loop) error {
		from := l.run.Step()
		if l.goal != noGoal && !l.running {
			from = l.goal
		}
		l.halt()
		l.goal = max(0, from+steps)
		return nil
	})
}

// Goto goes to a step flat out, and pauses there.
func (t *Trainer) Goto(step int64) Ticket {
	return t.send(true, func(l *loop) error {
		l.halt()
		if l.goal = max(0, step); step > l.run.Reached() {
			l.start(step, true)
		}
		return nil
	})
}

// Finish goes to the end flat out.
func (t *Trainer) Finish() Ticket {
	return t.send(true, func(l *loop) error {
		l.halt()
		l.start(l.end(), true)
		return nil
	})
}

// Until goes flat out until a measure crosses a value, or else to the end. A
// run that is done trains for one more length.
func (t *Trainer) Until(crossing run.Crossing) Ticket {
	return t.send(false, func(l *loop) error {
		if l.halt(); l.run.Crossed(crossing) {
			return fmt.Errorf("%s already", crossing)
		}
		if l.run.Step() >= l.run.End() {
			l.run.Extend()
		}
		l.start(l.run.End(), true)
		l.until, l.looked = &crossing, l.run.Step()
		return nil
	})
}

// Hasten changes the pace by some notches; slower if they are negative.
func (t *Trainer) Hasten(notches int) Ticket {
	return t.send(true, func(l *loop) error {
		l.pace, l.hurry = min(max(l.pace+Pace(notches), Slowest), FlatOut), false
		return nil
	})
}

// Do changes the run between two steps. A paced run goes on afterwards, to the
// end of whichever branch it is then on.
func (t *Trainer) Do(change func(*run.Run) error) Ticket {
	return t.send(false, func(l *loop) error {
		step, toEnd := l.run.Step(), l.goal == l.end()
		err := change(l.run)
		if moved := l.run.Step() != step; l.running && (toEnd || moved) {
			if l.start(l.end(), l.hurry && !moved); moved {
				l.until = nil
			}
		}
		return err
	})
}

// Edit sets a live setting or does an action at the present step.
func (t *Trainer) Edit(name, arg string) Ticket {
	return t.Do(func(r *run.Run) error { return r.Edit(name, arg) })
}

// FrameTime is the usual time between updates while training goes on.
const FrameTime = time.Second / 30
