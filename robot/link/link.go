// Package link speaks to the gantry's firmware over a serial port: ChessBot-V1 r7 to r9, chess_gantry, and koi's own.
//
// It checks every reply, never sends a command twice, and treats any fault as the end of the link.
package link

import (
	"fmt"
	"sync"
	"time"

	"koi/robot"
)

const (
	// mostLineBytes is beyond any reply, even one that quotes a command.
	mostLineBytes = 128
	// backlog bounds the lines of boot noise that are kept, and the writes that wait on a stalled port.
	backlog = 64
	// resetPulse is twenty time constants of the capacitor between an Uno's DTR and its reset pin.
	resetPulse = 20 * time.Millisecond
	// lastWordWait and closeWait bound the end of a link whose port has stalled.
	lastWordWait = 200 * time.Millisecond
	closeWait    = 2 * time.Second
)

// Link is one opening of the port. It runs one call at a time; Stop, Close, Done, Err, Firmware and Position may come from anywhere.
type Link struct {
	port Port
	// out keeps the order of all that is written, so that no command can pass a stop.
	out                   chan string
	in                    chan string
	done, written, closed chan struct{}

	// tuned is what the device has been sent, and is zero when that may have been changed since.
	tuned Setup
	// setup is the last that was asked for, which the console leaves alone.
	setup Setup
	// feed is the device's while the console has changed it.
	feed  int
	moved bool

	mu       sync.Mutex
	firmware Firmware
	err      error
	at       robot.Point
	// live follows the handshake, after which only an awaited line may come.
	live, awaiting bool
	// stopped closes at Stop, and Resume replaces it.
	stopped chan struct{}
}

func start(port Port) *Link {
	l := &Link{
		port: port, out: make(chan string, backlog), in: make(chan string, backlog),
		done: make(chan struct{}), written: make(chan struct{}), closed: make(chan struct{}), stopped: make(chan struct{}),
	}
	go l.read()
	go l.write()
	return l
}

// Firmware is the one that answered.
func (l *Link) Firmware() Firmware {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.firmware
}

// Position is where the firmware last stood, by its own count.
func (l *Link) Position() robot.Point {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.at
}

// Done closes when the link has ended.
func (l *Link) Done() <-chan struct{} { return l.done }

// Err is why the link has ended, or nil.
func (l *Link) Err() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.err
}

// Stop halts the motors and drops the coil, without blocking and ahead of the running command.
// Interruptible firmware keeps its position and waits for Resume. With any other this ends the link.
func (l *Link) Stop() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.firmware.Interruptible {
		l.end(ErrStopped)
		return
	}
	l.put(stopByte)
	if !isClosed(l.stopped) {
		close(l.stopped)
	}
}

// Close stops the machine, and waits a bounded time for the port to close.
func (l *Link) Close() {
	_ = l.fail(ErrStopped)
	select {
	case <-l.closed:
	case <-time.After(closeWait):
	}
}

// fail ends the link, and returns the first reason that it had.
func (l *Link) fail(why error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.end(why)
	return l.err
}

// end needs l.mu, as does put.
func (l *Link) end(why error) {
	if l.err != nil {
		return
	}
	l.err = why
	if l.live {
		select {
		case l.out <- l.firmware.lastWord():
		default:
		}
	}
	close(l.out)
	close(l.done)
	go l.hangUp(l.live)
}

// hangUp resets whatever the firmware is: the position is lost anyway, and chess_gantry hears no stop while it homes.
func (l *Link) hangUp(reset bool) {
	defer close(l.closed)
	if reset && l.port.SetDTR(false) == nil {
		time.Sleep(resetPulse)
		_ = l.port.SetDTR(true)
		time.Sleep(resetPulse)
	}
	select {
	case <-l.written:
	case <-time.After(lastWordWait):
	}
	_ = l.port.Close()
}

func (l *Link) put(data string) {
	if l.err != nil {
		return
	}
	select {
	case l.out <- data:
	default:
		l.end(fmt.Errorf("%w: its port takes nothing more; check the cable, then park the carriage", ErrTimeout))
	}
}

func (l *Link) write() {
	defer close(l.written)
	for data := range l.out {
		if _, err := l.port.Write([]byte(data)); err != nil {
			_ = l.fail(ErrUnplugged)
		}
	}
}

// beat feeds the watchdog, except after a stop: should that byte be lost, the watchdog does its work.
func (l *Link) beat() {
	tick := time.NewTicker(heartbeat)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
		case <-l.done:
			return
		}
		l.mu.Lock()
		if !isClosed(l.stopped) {
			l.put(heartbeatByte)
		}
		l.mu.Unlock()
	}
}

func (l *Link) read() {
	var line []byte
	for chunk := make([]byte, mostLineBytes); ; {
		n, err := l.port.Read(chunk)
		for _, b := range chunk[:n] {
			if b != '\n' && b != '\r' {
				line = append(line, b)
			} else if len(line) > 0 {
				l.hear(string(line))
				line = line[:0]
			}
			if len(line) == 2*mostLineBytes { // a banner may yet end this noise, so its last half is kept
				l.hear("a line without an end")
				line = append(line[:0], line[mostLineBytes:]...)
			}
		}
		if err != nil {
			_ = l.fail(ErrUnplugged)
			return
		}
	}
}

func (l *Link) hear(line string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch _, banner := bannerIn(line); {
	case l.live && banner:
		l.end(ErrReset)
	case l.live && !l.awaiting:
		l.end(fmt.Errorf("%w: it said %.60q unasked; check the cable, then park the carriage", ErrGarbled, line))
	default:
		l.awaiting = false
		if len(l.in) == backlog {
			drop(l.in)
		}
		l.in <- line
	}
}

func drop(lines chan string) bool {
	select {
	case <-lines:
		return true
	default:
		return false
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
