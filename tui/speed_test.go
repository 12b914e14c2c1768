package tui

import (
	"bytes"
	"context"
	"flag"
	"io"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/pflag"

	"gainfield/presets"
	"gainfield/sim"
	"gainfield/sim/figure"
	"gainfield/sim/run"
	"gainfield/sim/simtest"
	"gainfield/sim/study"
	"gainfield/sim/trainer"
	"gainfield/tui/store"
	"gainfield/views"
)

const largeWidth, largeHeight = 200, 60

var ownFlags = flag.String("flags", "", "data `FLAGS` on which the benchmarks run the data presets, in place of a generated table")

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// eachPreset runs a benchmark on every preset: as it is, with as near to 256
// hidden units as it allows, and on a large table if it takes one.
func eachPreset(b *testing.B, bench func(*testing.B, *presets.Preset)) {
	for _, p := range must(presets.All())(b) {
		sizes := func(b *testing.B, p presets.Preset) {
			b.Run("usual", func(b *testing.B) { bench(b, &p) })
			if hidden, err := p.Spec.Kind.Setting("hidden"); err == nil && hidden.Applies(p.Spec.Values) {
				p.Spec.Values = p.Spec.Values.With("hidden", sim.Number(min(hidden.Max, 256)))
				b.Run("wide", func(b *testing.B) { bench(b, &p) })
			}
		}
		b.Run(p.Name, func(b *testing.B) { sizes(b, *p) })
		if p.Spec.Kind.Need != sim.NoData {
			b.Run(p.Name+"-table", func(b *testing.B) { sizes(b, *onTable(b, p)) })
		}
	}
}

func onTable(b *testing.B, p *presets.Preset) *presets.Preset {
	if *ownFlags == "" {
		return must(p.On(simtest.Table(p.Spec.Kind.Need, 100_000, 100)))(b)
	}
	var data presets.DataFlags
	var flags pflag.FlagSet
	data.Declare(&flags)
	must(0, flags.Parse(strings.Fields(*ownFlags)))(b)
	return must(presets.Open(p.Name, data))(b)
}

func largeEnv(b *testing.B) Env {
	return Env{Pool: study.NewPool(2), Store: &store.Store{State: b.TempDir()}, Terminal: Terminal{Profile: colorprofile.TrueColor}}
}

// A stage is a workbench whose messages the benchmark delivers, and the renderer that Bubble Tea has behind it.
type stage struct {
	*workbench
	cells    uv.ScreenBuffer
	renderer *uv.TerminalRenderer
}

func newStage(b *testing.B, p *presets.Preset, r *run.Run) stage {
	ctx, cancel := context.WithCancel(b.Context())
	a := newApp(ctx, largeEnv(b))
	a.width, a.height = largeWidth, largeHeight
	must(0, a.open(Start{Preset: p, Run: r}))(b)
	b.Cleanup(func() {
		a.closeBench()
		cancel()
		a.busy.Wait()
	})
	s := stage{a.bench, uv.NewScreenBuffer(largeWidth, largeHeight), uv.NewTerminalRenderer(io.Discard, []string{"TERM=xterm-256color"})}
	s.files.keeping, s.claims.judging = true, &task{cancel: func() {}} // so that nothing else takes the cores
	for name := range p.Figures {
		s.claims.comparisons[name] = &comparison{seed: p.Spec.Seed}
	}
	s.renderer.SetFullscreen(true)
	s.renderer.SetColorProfile(colorprofile.TrueColor)
	return s
}

// frameOf makes every figure of the present screen.
func (s stage) frameOf(twin *run.Twin) trainer.Frame {
	s.settle()
	frame := s.frame
	frame.Snapshot, frame.Status, frame.Units, frame.Figures = twin.Snapshot, trainer.Running, twin.Catalog.Units(), map[string]*figure.Figure{}
	for _, wanted := range s.wanted.Figures {
		frame.Figures[wanted.Name] = wanted.Of(twin, 1, nil)
	}
	return frame
}

// time shows two frames in turn, with a cursor in the first figure, and reports
// the least times to compose one and to render it.
func (s stage) time(b *testing.B, frames [2]trainer.Frame) {
	s.pages.focused().cursor = &views.Place{X: largeWidth, Y: 2 * largeHeight}
	compose, render := time.Duration(math.MaxInt64), time.Duration(math.MaxInt64)
	for turn := 0; b.Loop(); turn++ {
		began := time.Now()
		s.Update(news(func() { s.show(frames[turn%2]) }))
		composed := time.Now()
		s.cells.Clear()
		uv.NewStyledString(s.content).Draw(s.cells, s.cells.Bounds())
		s.renderer.Render(s.cells.RenderBuffer)
		must(0, s.renderer.Flush())(b)
		compose, render = min(compose, composed.Sub(began)), min(render, time.Since(composed))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(compose.Seconds()*1000, "compose-ms")
	b.ReportMetric(render.Seconds()*1000, "render-ms")
}

// BenchmarkFrame draws each page when every figure on it has changed. Run it with -benchtime 20x.
func BenchmarkFrame(b *testing.B) {
	eachPreset(b, func(b *testing.B, p *presets.Preset) {
		const work = 3e9
		r := must(run.New(p.Spec, run.Samples))(b)
		last := min(r.End(), max(4, work/r.Catalog().Work))
		var twins [2]run.Twin
		for i, step := range []int64{last / 2, last} {
			must(0, r.Seek(b.Context(), step))(b)
			must(0, twins[i].Show(r.Snapshot()))(b)
		}
		s := newStage(b, p, r)
		for page, name := range presets.PageNames {
			s.pages.page, s.pages.focus = page, 0
			for screen := 1; ; screen++ {
				b.Run(name+strconv.Itoa(screen), func(b *testing.B) {
					s.time(b, [2]trainer.Frame{s.frameOf(&twins[0]), s.frameOf(&twins[1])})
				})
				if s.pages.turnTo(page); s.pages.focus <= 0 {
					break
				}
			}
		}
	})
}

// A promptTerminal is a terminal that shows nothing, but says at once where its cursor is.
type promptTerminal struct {
	replies chan tea.Msg
	frames  int
}

func (t *promptTerminal) Write(p []byte) (int, error) {
	for range bytes.Count(p, []byte(ansi.RequestCursorPositionReport)) {
		t.frames++
		t.replies <- tea.CursorPositionMsg{}
	}
	return len(p), nil
}

// BenchmarkWatched trains flat out for a second without a screen, then for one
// with, and compares the best rates of each. Run it with -benchtime 3x.
func BenchmarkWatched(b *testing.B) {
	eachPreset(b, func(b *testing.B, p *presets.Preset) {
		for page, name := range presets.PageNames[:paperPage] { // which trains runs of its own
			b.Run(name, func(b *testing.B) {
				var alone, watched, frames float64
				for b.Loop() {
					alone = max(alone, rateAlone(b, p))
					if rate, perSecond := rateWatched(b, p, page); rate > watched {
						watched, frames = rate, perSecond
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(100*watched/alone, "%")
				b.ReportMetric(frames, "frames/s")
			})
		}
	})
}

func rateAlone(b *testing.B, p *presets.Preset) float64 {
	r, began := must(run.New(p.Spec, run.Traces))(b), time.Now()
	for time.Since(began) < time.Second {
		must(r.Toward(sim.MaxSteps))(b)
	}
	return float64(r.Step()) / time.Since(began).Seconds()
}

func rateWatched(b *testing.B, p *presets.Preset, page int) (steps, frames float64) {
	ctx, cancel := context.WithCancel(b.Context())
	defer cancel()
	const mostAsked = 1000
	terminal, env := &promptTerminal{replies: make(chan tea.Msg, mostAsked)}, largeEnv(b)
	a := newApp(ctx, env)
	must(0, a.open(Start{Preset: p, Run: must(run.New(p.Spec, run.Samples))(b), page: page}))(b)
	program := tea.NewProgram(a, tea.WithInput(nil), tea.WithOutput(terminal), tea.WithWindowSize(largeWidth, largeHeight),
		tea.WithColorProfile(colorprofile.TrueColor), tea.WithFPS(120), tea.WithEnvironment([]string{"TERM=xterm-256color"}))
	go Env{Input: terminal.replies}.forward(ctx, program)
	go func() {
		defer program.Quit()
		time.Sleep(time.Second / 5) // for the first frames
		began := time.Now()
		a.bench.trainer.Goto(sim.MaxSteps)
		time.Sleep(time.Second)
		steps = float64(a.bench.trainer.Snapshot()().Step) / time.Since(began).Seconds()
	}()
	must(program.Run())(b)
	a.closeBench()
	cancel()
	a.busy.Wait()
	return steps, float64(terminal.frames)
}
