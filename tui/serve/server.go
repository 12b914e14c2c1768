// Package serve is the SSH server that gives each visitor a workbench. A
// visitor gets the screens and their own files, and nothing else of the machine.
//
// The package imports tui and tui/store, and no model.
package serve

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/net/netutil"

	"gainfield/sim/run"
)

// Limits bound what visitors may take of the server.
type Limits struct {
	Visits, VisitsEach int   // at one time: in all, and for one person
	ModelBytes         int64 // of one model; a run may take about ten times that
	MemoryBytes        int64 // in use, past which newcomers are turned away
	StoredBytes        int64 // on disk, in all
	StoredBytesEach    int64
	Idle               time.Duration
}

// DefaultLimits suit a class of thirty on a small machine.
func DefaultLimits() Limits {
	return Limits{
		Visits: 64, VisitsEach: 4, ModelBytes: 8 << 20, MemoryBytes: 2 << 30,
		StoredBytes: 8 << 30, StoredBytesEach: 128 << 20, Idle: time.Hour,
	}
}

// Options configure a server.
type Options struct {
	Keys   []gossh.PublicKey // that are admitted
	Open   bool              // admit anyone instead
	State  string            // the folder of the host key and the visitors' files
	Limits Limits
	Log    *slog.Logger
}

// A Server serves workbenches on one listener.
type Server struct {
	Options
	ssh  *ssh.Server
	disk *disk

	mu       sync.Mutex
	present  map[string]int // visits, by person
	visiting int
	closing  bool
	visits   sync.WaitGroup
}

// New makes a server, and its host key if the state folder has none.
func New(o Options) (*Server, error) {
	if !o.Open && len(o.Keys) == 0 {
		return nil, errors.New("there is no key to admit")
	}
	var err error
	if o.State, err = filepath.Abs(o.State); err == nil {
		err = os.MkdirAll(o.State, 0o700)
	}
	if err != nil {
		return nil, err
	}
	s := &Server{Options: o, present: map[string]int{}, disk: &disk{root: filepath.Join(o.State, "visitors"), limits: o.Limits}}
	options := []ssh.Option{
		wish.WithHostKeyPath(filepath.Join(o.State, "host_ed25519")),
		wish.WithPublicKeyAuth(s.admits),
		// The screens time the last key themselves. This only ends links that are dead.
		wish.WithIdleTimeout(o.Limits.Idle + time.Minute),
	}
	if o.Open { // not NoClientAuth, under which a client would never offer its key
		options = append(options, wish.WithKeyboardInteractiveAuth(func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }))
	}
	if s.ssh, err = wish.NewServer(options...); err != nil {
		return nil, fmt.Errorf("the host key in %s: %w", o.State, err)
	}
	s.ssh.HandshakeTimeout = time.Minute // long enough to read the fingerprint and type yes
	s.ssh.ConnectionFailedCallback = func(conn net.Conn, err error) {
		if _, refused := errors.AsType[*gossh.ServerAuthError](err); refused {
			s.Log.Info("refused", "from", conn.RemoteAddr().String(), "why", "no admitted key")
		}
	}
	return s, nil
}

// Fingerprint returns that of the host key, as ssh shows it.
func (s *Server) Fingerprint() string {
	return gossh.FingerprintSHA256(s.ssh.HostSigners[0].PublicKey())
}

// Serve takes visitors until the context ends. Then it restores every terminal
// and keeps every run before it returns.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	const connectionsForAVisit, farewell = 4, 2 * time.Second
	const garbagePercent = 50 // the usual 100 would double a class's memory
	defer debug.SetGCPercent(debug.SetGCPercent(garbagePercent))
	ctx, cancel := context.WithCancel(run.WithTurns(ctx, runtime.GOMAXPROCS(0)))
	defer cancel()
	s.ssh.Handler = func(session ssh.Session) { s.receive(ctx, session) }
	failed := make(chan error, 1)
	go func() { failed <- s.ssh.Serve(netutil.LimitListener(listener, connectionsForAVisit*s.Limits.Visits)) }()
	var err error
	select {
	case err = <-failed:
		cancel()
	case <-ctx.Done():
	}
	s.mu.Lock()
	s.closing = true
	s.mu.Unlock()
	// Clients leave by themselves once their terminals are restored. One that does
	// not read is cut off, which frees its visit to keep its run.
	grace, over := context.WithTimeout(context.WithoutCancel(ctx), farewell)
	defer over()
	_, _, _ = s.ssh.Shutdown(grace), s.ssh.Close(), listener.Close() // they only say that some were cut off, or closed twice
	s.visits.Wait()
	return err
}

// enter takes a place for a person, or says why there is none.
func (s *Server) enter(person string) error {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closing:
		return errClosing
	case s.visiting >= s.Limits.Visits:
		return fmt.Errorf("the server is full, with its limit of %d visits: try again in a while", s.Limits.Visits)
	case s.present[person] >= s.Limits.VisitsEach:
		return fmt.Errorf("you have %d visits open, which is the limit for one person: close one", s.Limits.VisitsEach)
	case heap[0].Value.Uint64() > uint64(s.Limits.MemoryBytes):
		return fmt.Errorf("the server is past its limit of %d MB of memory: try again in a while", s.Limits.MemoryBytes>>20)
	}
	s.visiting++
	s.present[person]++
	s.visits.Add(1)
	return nil
}

func (s *Server) leave(person string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.visiting--
	if s.present[person]--; s.present[person] == 0 {
		delete(s.present, person)
	}
	s.visits.Done()
}

// crowding says how many times less often each visitor's screen is redrawn in
// training, so that drawing them all leaves the cores free for keys.
func (s *Server) crowding() int {
	const screensForACore = 2
	s.mu.Lock()
	defer s.mu.Unlock()
	return 1 + (s.visiting-1)/(screensForACore*runtime.GOMAXPROCS(0))
}

var errClosing = errors.New("the server is shutting down")
