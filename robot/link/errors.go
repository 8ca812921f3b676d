package link

import "errors"

// Each of these ends the link: the machine is stopped, the position is lost, and nothing is sent again.
var (
	// ErrRefused is an ERR in reply to a command.
	ErrRefused = errors.New("the robot refused a command")
	// ErrTimeout is a reply, or a banner, that did not come.
	ErrTimeout = errors.New("the robot did not answer")
	// ErrGarbled is a line that was not asked for, or that does not fit what was.
	ErrGarbled = errors.New("the robot's line is garbled")
	// ErrReset is a banner on a live link.
	ErrReset = errors.New("the robot restarted and lost its position: check its power, then park the carriage")
	// ErrUnplugged is a port that can no longer be read or written.
	ErrUnplugged = errors.New("the robot was unplugged: plug it in, then park the carriage")
)

var (
	// ErrStopped follows Stop and Close.
	ErrStopped = errors.New("the robot was stopped")
	// ErrFirmware is a banner of firmware that koi cannot drive.
	ErrFirmware = errors.New("koi cannot drive this firmware")
	// ErrUnfit is a request that was turned down before anything was sent. The link is as it was.
	ErrUnfit = errors.New("the robot cannot do that")
	// ErrNeedsReset is from Zero: close the link and open the port again.
	ErrNeedsReset = errors.New("the carriage has moved since the robot's last reset")
)
