package run

import (
	"context"
	"runtime"
)

type (
	turnsKey  struct{}
	screenKey struct{}
)

// WithScreen returns a context under which runs give way to other goroutines
// every millisecond. With every core training, that is what lets a key through at
// once. It costs a run some 7% of its speed, so runs without a screen do not.
func WithScreen(ctx context.Context) context.Context {
	return context.WithValue(ctx, screenKey{}, true)
}

// WithTurns returns a context under which all runs share some cores. Each takes
// one for about a millisecond and then waits behind the others, so no amount of
// training leaves a backlog of goroutines ahead of someone's key.
func WithTurns(ctx context.Context, cores int) context.Context {
	return context.WithValue(ctx, turnsKey{}, make(chan struct{}, max(1, cores)))
}

// TowardInTurn is Toward, in the run's turn if the context has turns.
// The run that a person watches keeps its core, if there is another and no turns.
func (r *Run) TowardInTurn(ctx context.Context, step int64, watched bool) (arrived bool, err error) {
	turns, shared := ctx.Value(turnsKey{}).(chan struct{})
	if screen := ctx.Value(screenKey{}) != nil; shared || screen && (!watched || runtime.GOMAXPROCS(0) == 1) {
		defer runtime.Gosched()
	}
	if shared && step != r.step {
		turns <- struct{}{}
		defer func() { <-turns }()
	}
	return r.Toward(step)
}
