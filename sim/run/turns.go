package run

import (
	"context"
	"runtime"
)

type turnsKey struct{}

// WithTurns returns a context under which all runs share some cores. Each takes
// one for about a millisecond and then waits behind the others, so no amount of
// training leaves a backlog of goroutines ahead of someone's key.
func WithTurns(ctx context.Context, cores int) context.Context {
	return context.WithValue(ctx, turnsKey{}, make(chan struct{}, max(1, cores)))
}

// TowardInTurn is Toward, in the run's turn if the context has turns.
func (r *Run) TowardInTurn(ctx context.Context, step int64) (arrived bool, err error) {
	defer runtime.Gosched() // with every core training, this is what lets a key through at once
	if turns, shared := ctx.Value(turnsKey{}).(chan struct{}); shared && step != r.step {
		turns <- struct{}{}
		defer func() { <-turns }()
	}
	return r.Toward(step)
}
