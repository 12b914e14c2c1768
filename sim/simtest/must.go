package simtest

import "testing"

// Must takes a call's results, and returns a function that gives its value or ends a test on its error.
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
