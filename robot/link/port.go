package link

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"sync"
	"syscall"

	"go.bug.st/serial"
)

const baud = 115200

// Port is a serial line. Close must end a Read or a Write that is waiting.
type Port interface {
	io.ReadWriteCloser
	// SetDTR fails where there is no such line, as on a pty. Raising it resets an Uno.
	SetDTR(raised bool) error
}

// device reads and writes through a file of its own, which also holds the lock:
// the library's writes cannot be ended, and its exclusive mode does not bind root.
type device struct {
	*os.File
	mu sync.Mutex
	// line is nil once closed, when the library would use a descriptor that is no longer its own.
	line serial.Port
}

// Open opens a serial port for this process alone. That resets an Arduino behind it.
func Open(path string) (Port, error) {
	if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeCharDevice == 0 {
		return nil, fmt.Errorf("%s is not a serial port", path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|syscall.O_NOCTTY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, whyNot(path, err)
	}
	d := &device{File: file}
	if err = flock(file, syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
		d.line, err = configure(path)
	}
	if err != nil {
		_ = file.Close()
		return nil, whyNot(path, err)
	}
	return d, nil
}

func flock(file *os.File, how int) error {
	raw, err := file.SyscallConn() // Fd would make the file blocking
	if err != nil {
		return err
	}
	var refused error
	err = raw.Control(func(fd uintptr) { refused = syscall.Flock(int(fd), how) })
	return errors.Join(err, refused)
}

// configure keeps the library's descriptor from child processes, which would hold the port after koi had died.
func configure(path string) (serial.Port, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	line, err := serial.Open(path, &serial.Mode{BaudRate: baud})
	if err != nil {
		return nil, err
	}
	if fd := reflect.ValueOf(line).Elem().FieldByName("handle"); fd.CanInt() {
		syscall.CloseOnExec(int(fd.Int()))
	}
	return line, nil
}

func whyNot(path string, err error) error {
	switch e, _ := errors.AsType[*serial.PortError](err); {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no port %s: plug the robot in, or name another", path)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s may not be opened: join the group dialout, and log in again", path)
	case errors.Is(err, syscall.EBUSY), errors.Is(err, syscall.EWOULDBLOCK):
		return fmt.Errorf("%s is in use: end the other koi or the serial monitor that has it", path)
	case e != nil && e.Code() == serial.InvalidSerialPort:
		return fmt.Errorf("%s is not a serial port", path)
	}
	return fmt.Errorf("%s cannot be opened: %w", path, err)
}

func (d *device) SetDTR(raised bool) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.line == nil {
		return os.ErrClosed
	}
	return d.line.SetDTR(raised)
}

// Close lowers DTR itself, so that the next opening is a reset however the terminal is set.
func (d *device) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.line == nil {
		return nil
	}
	_ = d.line.SetDTR(false)
	// A child that is being started shares the lock for a moment, so closing alone may not free it.
	err := errors.Join(d.line.Close(), flock(d.File, syscall.LOCK_UN), d.File.Close())
	d.line = nil
	return err
}
