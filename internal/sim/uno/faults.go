package uno

import "koi/robot"

// LoseSteps shifts the carriage without the firmware's knowing.
func (u *Uno) LoseSteps(by robot.Point) {
	u.locked(func() { u.stand(add(u.state.Steps, u.build.steps(by))) })
}

// Unplug pulls the USB cable, which is also the Uno's power.
func (u *Uno) Unplug() {
	u.locked(func() {
		u.unplugged = true
		u.powerOff()
		if u.cable != nil {
			u.cable.sever()
			u.cable = nil
		}
	})
}

// Replug lets Dial or PTY succeed again.
func (u *Uno) Replug() { u.locked(func() { u.unplugged = false }) }

// Reset restarts the firmware while the port stays open, as a dip in the power does.
func (u *Uno) Reset() { u.locked(u.reset) }

// GarbleReplies puts bytes on the line to the host.
func (u *Uno) GarbleReplies(noise string) { u.locked(func() { u.say(noise) }) }

// GarbleCommands puts bytes on the line to the device.
func (u *Uno) GarbleCommands(noise string) { u.locked(func() { u.receive([]byte(noise)) }) }

// Silence loses all that the device says, banners too. It still hears and obeys.
func (u *Uno) Silence(on bool) { u.locked(func() { u.muted = on }) }

// RefuseNext answers the next line with an ERR, and does not obey it.
func (u *Uno) RefuseNext() { u.locked(func() { u.refuse = true }) }
