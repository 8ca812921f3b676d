package uno

import (
	"errors"
	"io"
	"sync"

	"koi/robot/link"
)

var (
	errUnplugged = errors.New("the simulated robot is unplugged")
	errInUse     = errors.New("the simulated robot's port is in use")
)

// memoryPort is a serial port with DTR.
type memoryPort struct {
	uno       *Uno
	arrived   *sync.Cond
	unread    []byte
	dtr, shut bool
}

// Dial opens the port in memory, which resets the device.
func (u *Uno) Dial() (link.Port, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if err := u.vacant(); err != nil {
		return nil, err
	}
	p := &memoryPort{uno: u, arrived: sync.NewCond(&u.mu), dtr: true}
	u.cable = p
	u.reset()
	return p, nil
}

func (u *Uno) vacant() error {
	if u.unplugged {
		return errUnplugged
	} else if u.cable != nil {
		return errInUse
	}
	return nil
}

func (p *memoryPort) deliver(data string) {
	p.unread = append(p.unread, data...)
	p.arrived.Broadcast()
}

func (p *memoryPort) sever() {
	p.shut = true
	p.arrived.Broadcast()
}

// use runs with the device locked, if the port is open.
func (p *memoryPort) use(do func()) error {
	p.uno.mu.Lock()
	defer p.uno.mu.Unlock()
	if p.shut {
		return io.ErrClosedPipe
	}
	do()
	return nil
}

func (p *memoryPort) Read(into []byte) (n int, err error) {
	err = p.use(func() {
		for len(p.unread) == 0 && !p.shut {
			p.arrived.Wait()
		}
		n = copy(into, p.unread)
		p.unread = p.unread[n:]
	})
	if n == 0 && err == nil {
		err = io.ErrClosedPipe
	}
	return n, err
}

func (p *memoryPort) Write(data []byte) (n int, err error) {
	err = p.use(func() { n = len(data); p.uno.receive(data) })
	return n, err
}

func (p *memoryPort) SetDTR(raised bool) error {
	return p.use(func() {
		if raised && !p.dtr {
			p.uno.reset()
		}
		p.dtr = raised
	})
}

// Close leaves the firmware running, as it does on an Uno.
func (p *memoryPort) Close() error {
	return p.use(func() { p.sever(); p.uno.cable = nil })
}
