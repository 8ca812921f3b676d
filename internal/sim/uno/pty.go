package uno

import (
	"encoding/binary"
	"errors"
	"fmt"

	"golang.org/x/sys/unix"
)

// pty is a serial port without DTR. Inotify tells of each opening, which a poll for the hang-up could miss.
type pty struct {
	uno *Uno
	// slave is held open, so that master does not hang up between hosts. severed is an eventfd.
	master, slave, events, severed int
	// vacated is whether the next opening is a host's first.
	vacated bool
}

// PTY puts the device on a new pseudo-terminal until it is unplugged, and returns the path. Opening that resets the device.
func (u *Uno) PTY() (string, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if err := u.vacant(); err != nil {
		return "", err
	}
	p := &pty{uno: u, master: -1, slave: -1, events: -1, severed: -1, vacated: true}
	path, err := p.open()
	if err != nil {
		p.close()
		return "", fmt.Errorf("no pseudo-terminal can be made: %w", err)
	}
	u.cable = p
	u.running.Go(p.serve)
	return path, nil
}

func (p *pty) open() (path string, err error) {
	const flags = unix.O_RDWR | unix.O_NOCTTY | unix.O_CLOEXEC | unix.O_NONBLOCK
	if p.master, err = unix.Open("/dev/ptmx", flags, 0); err != nil {
		return "", err
	}
	number, err := unix.IoctlGetUint32(p.master, unix.TIOCGPTN)
	if err = errors.Join(err, unix.IoctlSetPointerInt(p.master, unix.TIOCSPTLCK, 0)); err != nil {
		return "", err
	}
	path = fmt.Sprint("/dev/pts/", number)
	if p.slave, err = unix.Open(path, flags, 0); err != nil {
		return "", err
	}
	raw := unix.Termios{Cflag: unix.CS8 | unix.CREAD | unix.B115200}
	raw.Cc[unix.VMIN] = 1
	if err = unix.IoctlSetTermios(p.slave, unix.TCSETS, &raw); err != nil {
		return "", err
	}
	if p.severed, err = unix.Eventfd(0, unix.EFD_CLOEXEC); err != nil {
		return "", err
	}
	if p.events, err = unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK); err != nil {
		return "", err
	}
	_, err = unix.InotifyAddWatch(p.events, path, unix.IN_OPEN|unix.IN_CLOSE)
	return path, err
}

func (p *pty) close() {
	for _, fd := range []int{p.events, p.severed, p.slave, p.master} {
		if fd >= 0 {
			_ = unix.Close(fd)
		}
	}
}

// deliver loses what does not fit, as a serial line does.
func (p *pty) deliver(data string) { _, _ = unix.Write(p.master, []byte(data)) }

func (p *pty) sever() { _, _ = unix.Write(p.severed, binary.NativeEndian.AppendUint64(nil, 1)) }

func (p *pty) serve() {
	defer p.close()
	buffer := make([]byte, 4096)
	for plugged := true; plugged; {
		var watched []unix.PollFd
		for _, fd := range []int{p.master, p.events, p.severed} {
			watched = append(watched, unix.PollFd{Fd: int32(fd), Events: unix.POLLIN})
		}
		_, _ = unix.Poll(watched, -1)
		p.uno.locked(func() {
			if plugged = p.uno.cable == p; !plugged {
				return
			}
			// Bytes that come with an opening are the last host's, since a new one waits for the banner.
			opened := p.opened(buffer)
			if n, err := unix.Read(p.master, buffer); err == nil {
				p.uno.receive(buffer[:n])
			}
			if opened {
				p.uno.reset()
			}
		})
	}
}

func (p *pty) opened(buffer []byte) (opened bool) {
	const maskAt = 4
	n, _ := unix.Read(p.events, buffer)
	for at := 0; at < n; at += unix.SizeofInotifyEvent { // events of a file have no name after them
		if mask := binary.NativeEndian.Uint32(buffer[at+maskAt:]); mask&unix.IN_CLOSE != 0 {
			p.vacated = true
		} else if mask&unix.IN_OPEN != 0 && p.vacated {
			opened, p.vacated = true, false
		}
	}
	return opened
}
