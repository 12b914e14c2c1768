package sim

// Converted returns a copy of some numbers in another precision.
func Converted[To, From float32 | float64](values []From) []To {
	all := make([]To, len(values))
	for i, v := range values {
		all[i] = To(v)
	}
	return all
}

// Flag returns 1 or 0, as which a state's arrays hold true and false.
func Flag[T float32 | float64](on bool) T {
	if on {
		return 1
	}
	return 0
}

// Mean adds in order: gonum's sum gives other last bits at another address.
func Mean(values []float64) float64 {
	var sum float64
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}
