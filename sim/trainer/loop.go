package trainer

import (
	"context"
	"fmt"
	"math"
	"time"

	"gainfield/sim/run"
)

const noGoal = -1

// loop is the state of the trainer's goroutine.
type loop struct {
	*Trainer
	// ctx ends a moment after quit, so that the keys pressed just before quitting take effect.
	quit, ctx context.Context
	run       *run.Run
	frameTime func() time.Duration

	goal    int64 // the step that it is heading for
	running bool  // it is on a run, not a move: the way there is to be watched
	hurry   bool  // it ignores the pace until it arrives
	pace    Pace
	leg     Leg
	haste   float64 // of the leg, on the present branch
	owed    float64 // steps that the pace has allowed but that are not yet taken
	paid    time.Time
	until   *run.Crossing // it stops short of its goal for this
	looked  int64         // the last step at which that had not happened

	applied   Ticket
	refusal   Refusal
	published time.Time
	meter     meter
}

func (l *loop) start(goal int64, hurry bool) {
	if !l.running {
		l.meter = meter{since: time.Now(), step: l.run.Step()}
	}
	l.goal, l.running, l.hurry, l.owed, l.paid = goal, true, hurry, 1, time.Now()
	l.haste = l.leg.haste(l.run.Length())
}

func (l *loop) halt() { l.goal, l.running, l.hurry, l.until = noGoal, false, false, nil }

func (l *loop) serve() {
	timer := time.NewTimer(FrameTime)
	defer timer.Stop()
	for l.quit.Err() == nil {
		news := l.obey()
		if news && l.running { // say so at once, without waiting for a turn to train
			l.publish()
		}
		busy := l.work()
		if news && !busy && !l.running || l.goal == noGoal || time.Since(l.published) >= l.frameTime() {
			l.publish()
		}
		if busy {
			continue
		}
		var tick <-chan time.Time
		if l.running {
			timer.Reset(l.frameTime() - time.Since(l.published))
			tick = timer.C
		}
		select {
		case <-l.wake:
		case <-tick:
		case <-l.quit.Done():
		}
	}
	l.obey()
	l.arrive()
}

// arrive completes a move that is under way.
func (l *loop) arrive() {
	if !l.running && l.goal != noGoal {
		l.note(l.run.Seek(l.ctx, l.goal))
		l.halt()
	}
}

// obey carries out the waiting commands, and reports whether there were any.
func (l *loop) obey() bool {
	queue := l.take()
	for _, c := range queue {
		if !c.moves {
			l.arrive()
		}
		l.applied = c.ticket
		l.note(c.do(l))
	}
	return len(queue) > 0
}

func (l *loop) note(err error) {
	if err != nil {
		l.refusal = Refusal{l.applied, err}
	}
}

// work trains for a moment, and reports whether it should go on at once.
func (l *loop) work() (busy bool) {
	if l.goal == noGoal {
		return false
	}
	from, target := l.run.Step(), l.goal
	if l.running && !l.hurry && l.pace != FlatOut {
		mostOwed := (FrameTime*7 + l.frameTime()).Seconds() // seconds' worth, so that a slow model does not run on after a change of pace
		now, rate := time.Now(), l.rate(from)
		l.owed, l.paid = min(l.owed+rate*now.Sub(l.paid).Seconds(), 1+rate*mostOwed), now
		target = min(target, from+int64(l.owed))
	}
	if l.until != nil {
		target = min(target, l.run.NextLook(*l.until))
	}
	arrived, err := l.run.TowardInTurn(l.ctx, target, true)
	l.owed = math.Max(0, l.owed-float64(l.run.Step()-from))
	l.note(err)
	if arrived && l.until != nil {
		l.look()
	}
	if err != nil || arrived && (l.run.Step() >= l.goal || l.run.Stuck() || !l.running) {
		l.halt()
	}
	return !arrived || l.until != nil
}

// look stops the run if the awaited crossing has happened.
func (l *loop) look() {
	crossing := *l.until
	switch {
	case l.run.Crossed(crossing):
		l.note(l.run.Pinpoint(l.ctx, crossing, l.looked))
		l.halt()
	case l.run.Step() >= l.goal:
		l.note(fmt.Errorf("the run has ended without %s", crossing))
	}
	l.looked = l.run.Step()
}

func (l *loop) publish() {
	l.published = time.Now()
	u := Update{Snapshot: l.run.Snapshot(), Status: Paused, Pace: l.pace, Applied: l.applied, Refusal: l.refusal, Catalog: l.run.Catalog()}
	if u.Units = u.Catalog.Units(); u.Catalog.Status != nil {
		u.Doing = u.Catalog.Status()
	}
	switch {
	case l.goal != noGoal:
		u.Status = Running
	case u.Step >= u.End:
		u.Status = Done
	}
	if l.running {
		u.Rate = l.meter.read(l.published, u.Step)
	}
	select {
	case <-l.updates:
	default:
	}
	l.last = u.Snapshot
	l.updates <- u
}

// A meter measures steps a second, seldom enough for the figure to be read.
type meter struct {
	since time.Time
	step  int64
	rate  float64
}

func (m *meter) read(now time.Time, step int64) float64 {
	const window = time.Second
	if elapsed := now.Sub(m.since); elapsed >= window || m.rate == 0 && elapsed >= window/4 && step > m.step+1 {
		*m = meter{now, step, max(0, float64(step-m.step)/elapsed.Seconds())}
	}
	return m.rate
}
