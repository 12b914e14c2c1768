package serve

import (
	"context"
	"io"
	"regexp"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

var attributes = regexp.MustCompile(`\x1b\[\?[\d;]*c`)

// input returns the visitor's keys, and a function to call when they are no
// longer read. That swallows the terminal's replies that are still on their way,
// which would otherwise be typed into the visitor's shell: it asks one last
// question, and waits for the answer.
func (v *visit) input() (keys <-chan tea.Msg, drain func()) {
	const patience = time.Second
	reader, writer := io.Pipe()
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		var late strings.Builder
		for buffer := make([]byte, 1024); !attributes.MatchString(late.String()) && late.Len() < 1<<16; {
			n, err := v.Read(buffer)
			if err != nil {
				return
			}
			if _, err := writer.Write(buffer[:n]); err != nil {
				late.Write(buffer[:n])
			}
		}
	}()
	// Bubble Tea's own reader would block for good, and hold the whole visit in
	// memory, if a key came just as its program ended.
	events := make(chan tea.Msg)
	go func() {
		defer close(events)
		_ = uv.NewTerminalReader(reader, v.pty.Term).StreamEvents(context.Background(), events) // it ends with the pipe
	}()
	return events, func() {
		reader.Close()     //nolint:errcheck // a pipe always closes
		for range events { //nolint:revive // they came too late
		}
		if _, err := io.WriteString(v, ansi.RequestPrimaryDeviceAttributes); err == nil {
			select {
			case <-answered:
			case <-time.After(patience):
			}
		}
	}
}
