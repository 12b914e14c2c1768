package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"gainfield/sim/figure"

	"github.com/charmbracelet/x/ansi"
)

// A progress bar appears on standard error, if that is a terminal, once work has
// gone on long enough to need one. Any goroutine may report to it.
type progress struct {
	what  string
	start time.Time
	shows bool

	mu    sync.Mutex
	drawn time.Time // zero while nothing is on the screen
}

func newProgress(what string) *progress {
	return &progress{what: what, start: time.Now(), shows: canDraw(os.Stderr)}
}

func (p *progress) report(done, total int64) {
	const patience, refresh, cells = 300 * time.Millisecond, 100 * time.Millisecond, 20
	if !p.shows || done == 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	elapsed := time.Since(p.start)
	if elapsed < patience || time.Since(p.drawn) < refresh {
		return
	}
	share := min(1, float64(done)/float64(total))
	left := time.Duration(min(elapsed.Seconds()*(1-share)/share, 1e9) * float64(time.Second))
	p.drawn = time.Now()
	fmt.Fprintf(os.Stderr, "\r[%-*s] %s of %s %s, %s left%s", cells, strings.Repeat("#", int(share*cells)),
		figure.Count(done), figure.Count(total), p.what, left.Round(time.Second), ansi.EraseLineRight)
}

// clear takes the bar off the screen, to make way for results.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.drawn.IsZero() {
		p.drawn = time.Time{}
		fmt.Fprint(os.Stderr, "\r"+ansi.EraseLineRight)
	}
}
