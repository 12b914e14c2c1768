package tui

import (
	"context"
	"errors"
	"sync"
	"time"

	"gainfield/sim/run"

	tea "charm.land/bubbletea/v2"
)

// news is the one message of our own: something to do on the screen's goroutine.
type news func()

// background starts work on other goroutines and brings its results back.
type background struct {
	ctx     context.Context
	fail    func(error)
	busy    sync.WaitGroup
	pending []tea.Cmd
}

// later hands a command to Bubble Tea at the end of the present update.
func (b *background) later(cmd tea.Cmd) { b.pending = append(b.pending, cmd) }

func (b *background) commands() tea.Cmd {
	cmds := b.pending
	b.pending = nil
	return tea.Batch(cmds...)
}

// await calls wait on another goroutine, and what that returns on the screen's.
func (b *background) await(wait func() news) {
	result := make(chan news, 1)
	b.busy.Go(func() {
		var then news
		if err := run.Guard(func() error { then = wait(); return nil }); err != nil {
			then = func() { b.fail(err) }
		}
		result <- then
	})
	b.later(func() tea.Msg { return <-result })
}

// after calls then on the screen's goroutine after a delay.
func (b *background) after(delay time.Duration, then news) {
	b.await(func() news {
		select {
		case <-time.After(delay):
		case <-b.ctx.Done():
		}
		return then
	})
}

// A task is work that reports as it goes.
type task struct {
	running bool
	err     error // why it stopped short, other than by being stopped
	cancel  context.CancelFunc

	mu      sync.Mutex
	reports []func()
	wake    chan struct{}
}

// stop cancels a task, which may be nil. No more of its reports are heard.
func (t *task) stop() {
	if t != nil {
		t.running = false
		t.cancel()
	}
}

func (t *task) report(then func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.reports = append(t.reports, then)
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// begin starts a task. Any goroutine of its work may call report, whose
// argument is then called on the screen's.
func (b *background) begin(work func(ctx context.Context, report func(func())) error) *task {
	ctx, cancel := context.WithCancel(b.ctx)
	t := &task{running: true, cancel: cancel, wake: make(chan struct{}, 1)}
	b.busy.Go(func() {
		err := run.Guard(func() error { return work(ctx, t.report) })
		t.report(func() {
			t.stop()
			if crash := (*run.Crash)(nil); errors.As(err, &crash) {
				b.fail(err)
			} else if !errors.Is(err, context.Canceled) {
				t.err = err
			}
		})
	})
	b.listen(t)
	return t
}

// listen hears a task's reports in batches, so that they cannot flood the screen.
func (b *background) listen(t *task) {
	const batch = 15 * time.Millisecond
	b.await(func() news {
		select {
		case <-t.wake:
			time.Sleep(batch)
		case <-b.ctx.Done():
		}
		return func() {
			t.mu.Lock()
			reports := t.reports
			t.reports = nil
			t.mu.Unlock()
			for _, then := range reports {
				if t.running {
					then()
				}
			}
			if t.running && b.ctx.Err() == nil {
				b.listen(t)
			}
		}
	})
}
