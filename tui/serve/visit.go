package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"runtime"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/pflag"

	"gainfield/sim/run"
	"gainfield/sim/study"
	"gainfield/tui"
	"gainfield/tui/store"
	"gainfield/views"
)

// A visit is one session of one person.
type visit struct {
	ssh.Session
	person
	server *Server
	store  *store.Store

	pty     ssh.Pty
	resizes chan tea.WindowSizeMsg // nil without a terminal
}

// receive serves one session. A panic ends only this visit.
func (s *Server) receive(ctx context.Context, session ssh.Session) {
	v := &visit{Session: session, person: s.identify(session), server: s}
	v.store = s.disk.storeOf(v.person)
	log := s.Log.With("who", v.known, "from", session.RemoteAddr().String())
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(session.Context(), cancel)()
	v.watchWindow(cancel)

	err := s.enter(v.folder)
	if err != nil {
		log.Info("refused", "why", err.Error())
	} else {
		defer s.leave(v.folder)
		began := time.Now()
		log.Info("came", "for", fmt.Sprintf("%.80s", views.Safe(session.RawCommand())))
		err = run.Guard(func() error { return v.obey(ctx) })
		log.Info("went", "after", time.Since(began).Round(time.Second).String())
	}
	if _, crashed := errors.AsType[*run.Crash](err); crashed || errors.Is(err, tea.ErrProgramPanic) {
		log.Error("crashed", "error", err.Error())
		err = errors.New("gainfield met a fault, which the server has logged; your run is kept")
	}
	if err != nil {
		v.say("gainfield: " + v.store.Hide(err).Error())
		_ = session.Exit(1) // the visitor may have gone
	}
}

// say writes a line to the visitor's standard error.
func (v *visit) say(line string) {
	end := "\n"
	if v.resizes != nil {
		end = "\r\n"
	}
	_, _ = io.WriteString(v.Stderr(), views.Safe(line)+end) // the visitor may have gone
}

// watchWindow passes on the newest size of the visitor's window. Its channel
// closes with the session, which may be long before the connection does.
func (v *visit) watchWindow(gone func()) {
	pty, windows, ok := v.Pty()
	if !ok {
		return
	}
	v.pty, v.resizes = pty, make(chan tea.WindowSizeMsg, 1)
	go func() {
		defer gone()
		for w := range windows {
			select {
			case <-v.resizes:
			default:
			}
			v.resizes <- tea.WindowSizeMsg{Width: w.Width, Height: w.Height}
		}
	}()
}

// ssh returns the command by which the visitor comes back, as far as the server can know it.
func (v *visit) ssh() string {
	_, port, _ := net.SplitHostPort(v.LocalAddr().String())           // a listener's own address
	if _, err := os.Stat(v.store.State); v.code != "" && err == nil { // a code is valid once it has a folder
		return fmt.Sprintf("ssh -p %s %s@HOST", port, v.code)
	}
	return fmt.Sprintf("ssh -p %s HOST", port)
}

// screens shows the workbench or the picker.
func (v *visit) screens(ctx context.Context, flags *pflag.FlagSet, start tui.Start) error {
	environ := append(v.Environ(), "TERM="+v.pty.Term)
	env := tui.Env{
		Pool: study.NewPool(runtime.GOMAXPROCS(0)), Store: v.store, Resizes: v.resizes,
		Terminal: tui.Sense(environ, colorprofile.Env(environ), true).WithFlags(flags),
		Remote:   true, ModelBytes: v.server.Limits.ModelBytes, Idle: v.server.Limits.Idle,
		Crowding: v.server.crowding,
	}
	if v.code != "" {
		if err := v.store.Prepare(); err != nil {
			return err
		}
		env.Greeting = "To come back: " + v.ssh()
	}
	env.Fetch = v.ssh() + " get"
	var drain func()
	env.Input, drain = v.input()
	err := tui.Run(ctx, env, start, tea.WithInput(strings.NewReader("")), tea.WithOutput(v), tea.WithEnvironment(environ),
		tea.WithWindowSize(env.Window(v.pty.Window.Width, v.pty.Window.Height)))
	drain()
	if err == nil && ctx.Err() != nil {
		err = errClosing
	}
	if errors.Is(err, errClosing) || errors.Is(err, tui.ErrIdle) {
		err = fmt.Errorf("%w; your run is kept, and you will come back to it", err)
	}
	if env.Greeting != "" {
		v.say(env.Greeting)
	}
	return err
}
