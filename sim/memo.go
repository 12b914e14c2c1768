package sim

import (
	"maps"
	"sync"
	"weak"
)

// A Version counts the changes to a model. A model adds one in each of Advance,
// Set, Do and Load.
type Version uint64

// Memo returns a function that calls probe at most once for each version, so
// that measures and figures can share a costly probe of the model.
func Memo[T any](version *Version, probe func() T) func() T {
	var (
		value T
		made  Version
		ready bool
	)
	return func() T {
		if !ready || made != *version {
			value, made, ready = probe(), *version, true
		}
		return value
	}
}

// Shared lets models that are alive at one time, such as a run's and its twin's,
// have one copy of something large that never changes. It keeps nothing alive itself.
type Shared[T any] struct {
	mu   sync.Mutex
	made map[string]weak.Pointer[T]
}

// Get returns the value that has a key, and makes it if no one holds one.
func (s *Shared[T]) Get(key string, build func() *T) *T {
	s.mu.Lock()
	defer s.mu.Unlock()
	if value := s.made[key].Value(); value != nil {
		return value
	}
	if s.made == nil {
		s.made = map[string]weak.Pointer[T]{}
	}
	maps.DeleteFunc(s.made, func(_ string, p weak.Pointer[T]) bool { return p.Value() == nil })
	value := build()
	s.made[key] = weak.Make(value)
	return value
}
