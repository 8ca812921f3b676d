package stream

import (
	"context"
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// stdinPollMillis is how long a close may go unnoticed on an idle input.
const stdinPollMillis = 100

func openStdin(ctx context.Context, file *os.File) (Source, error) {
	ctx, cancel := context.WithCancel(ctx)
	return openY4M("standard input", &pollingReader{file: file, fd: int32(file.Fd()), done: ctx.Done(), cancel: cancel})
}

// pollingReader lets a read of standard input be abandoned. Closing the file
// would not end the read, and making it non-blocking would affect the shell too.
type pollingReader struct {
	file   *os.File
	fd     int32
	done   <-chan struct{}
	cancel context.CancelFunc
}

func (r *pollingReader) Read(p []byte) (int, error) {
	for {
		select {
		case <-r.done:
			return 0, os.ErrClosed
		default:
		}
		ready, err := unix.Poll([]unix.PollFd{{Fd: r.fd, Events: unix.POLLIN}}, stdinPollMillis)
		if err != nil && !errors.Is(err, unix.EINTR) {
			return 0, err
		}
		if ready > 0 {
			return r.file.Read(p)
		}
	}
}

func (r *pollingReader) Close() error {
	r.cancel()
	return nil
}
