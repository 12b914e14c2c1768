package run

import (
	"fmt"
	"runtime/debug"
)

// A Crash is a panic in a background goroutine.
type Crash struct {
	Value string
	Stack []byte
}

func (c *Crash) Error() string { return fmt.Sprintf("panic: %s\n\n%s", c.Value, c.Stack) }

// Guard calls work and turns its panic into a Crash, so that the terminal can
// be restored before the stack is shown. Every goroutine starts with it.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Crash{fmt.Sprint(cause), debug.Stack()}
		}
	}()
	return work()
}
