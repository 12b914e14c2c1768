package sim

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
