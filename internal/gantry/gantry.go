// Package gantry decides when the robot may move. It keeps the link open, knows whether the
// carriage's position can be trusted, and latches every halt until a person lifts it.
package gantry

import (
	"cmp"
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"koi/robot/link"
)

// Auto as a port is the one that is remembered, or else the only candidate.
const Auto = "auto"

// Config says where the robot is.
type Config struct {
	// Port is Auto or a path.
	Port string
	// Dir is the data folder.
	Dir string
	// Dial stands in for opening a serial port. Port is then only a name, which is not remembered.
	Dial func() (link.Port, error)

	// dev stands in for /dev in tests.
	dev string
}

// Gantry is safe for concurrent use.
type Gantry struct {
	config Config
	status atomic.Pointer[Status]
	// retry is for Run's next attempt, and changed wakes the keeper of the file.
	retry, changed chan struct{}
	closing, kept  chan struct{}
	close          sync.Once
	lock           *os.File

	// disk is taken before mu, and held over each writing of the file.
	disk sync.Mutex
	// saved is how the file was last known to have the port and the halt.
	saved memory

	// mu is never held over a wait.
	mu sync.Mutex
	memory
	settings Settings
	unsaved  string
	// halts and failures count halts and failed connections, so that one who waited can tell that there was another.
	halts, failures int
	link            *link.Link
	port, problem   string
	firmware        link.Firmware
	parked, closed  bool
	job             *job
}

// Open reads the settings and the latch. It touches no port: Run does.
func Open(c Config) (*Gantry, error) {
	c.dev = cmp.Or(c.dev, "/dev")
	lock, err := lockFolder(c.Dir)
	if err != nil {
		return nil, err
	}
	f, err := load(c.Dir)
	if err != nil {
		unlockFolder(lock)
		return nil, err
	}
	g := &Gantry{
		config: c, lock: lock, settings: f.Settings, memory: f.memory(), saved: f.memory(),
		retry: make(chan struct{}, 1), changed: make(chan struct{}, 1), closing: make(chan struct{}), kept: make(chan struct{}),
	}
	g.publish()
	go g.keep()
	return g, nil
}

// Close writes what is unsaved and frees the data folder. Run ends with it, so only a gantry that is not run needs it.
func (g *Gantry) Close() {
	g.close.Do(func() {
		g.mu.Lock()
		g.closed = true
		g.mu.Unlock()
		close(g.closing)
		<-g.kept
		unlockFolder(g.lock)
	})
}

// Configure checks and keeps new settings. They apply from the next motion.
func (g *Gantry) Configure(s Settings) error {
	if err := s.Check(); err != nil {
		return err
	}
	j, err := g.begin(chore{})
	if err != nil {
		return err
	}
	defer g.end(j)
	g.disk.Lock()
	defer g.disk.Unlock()
	if err := rewrite(g.config.Dir, func(f *file) { f.Settings = s }); err != nil {
		return err
	}
	g.update(func() { g.settings = s })
	return nil
}

func (g *Gantry) update(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
	g.publish()
}

func (g *Gantry) halted() error { return fmt.Errorf("%w: %s", ErrHalted, g.cause) }

func (g *Gantry) notConnected() error {
	if g.problem == "" {
		return ErrNotConnected
	}
	return fmt.Errorf("%w: %s", ErrNotConnected, g.problem)
}

func nudge(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func nudged(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
