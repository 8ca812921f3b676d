package uno

import (
	"slices"
	"strings"
	"time"
)

const (
	// bootTime is the bootloader's wait for an upload, during which it swallows what it is sent.
	bootTime = 1500 * time.Millisecond
	// bootNoise is what a line that has just been reset can look like.
	bootNoise = "\x00\xf8\xfe"
	// frameTime is at most 2 mm at the highest feed.
	frameTime = 20 * time.Millisecond
	// shortestSleep keeps a fast simulation from spending its time on timers.
	shortestSleep = time.Millisecond
)

// sketch is a firmware. Its methods are called with the device locked.
type sketch interface {
	banner() string
	// receive is the serial interrupt.
	receive(b byte)
	// serve answers one line, if there is one.
	serve() bool
}

// chip is the firmware from one reset to the next. Once it is dead, nothing that it does has any effect.
type chip struct {
	uno  *Uno
	wake chan struct{}
	dead bool
	// sketch is nil while the bootloader runs.
	sketch sketch
	// count is the steps that it has made.
	count [2]int
	// due is the real time that the running command has reached.
	due time.Time
	// held is the simulated time for which commands have run since the coil came on.
	held time.Duration
}

func (c *chip) run() {
	u := c.uno
	u.mu.Lock()
	defer u.mu.Unlock()
	c.due = time.Now()
	if !c.sleep(bootTime, never) {
		return
	}
	switch u.options.Model {
	case ChessGantry:
		c.sketch = &chessGantry{chip: c}
	case KoiA, KoiB:
		k := newKoi(c)
		defer k.stopTimers()
		c.sketch = k
	default:
		c.sketch = newStock(c)
	}
	c.println(bootNoise + c.sketch.banner())
	for !c.dead {
		if !c.sketch.serve() {
			c.wait(nil)
		}
	}
}

func never() bool { return false }

func (c *chip) rouse() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *chip) wait(until <-chan time.Time) {
	c.uno.mu.Unlock()
	defer c.uno.mu.Lock()
	select {
	case <-c.wake:
	case <-until:
	}
}

// answer runs a command and sends its reply.
func (c *chip) answer(line string, obey func() string) {
	u := c.uno
	if len(u.heard) == mostHeard {
		u.heard = slices.Delete(u.heard, 0, mostHeard/2)
	}
	line, _, _ = strings.Cut(line, "*")
	u.heard = append(u.heard, line)
	if u.refuse {
		u.refuse = false
		c.println("ERR injected")
		return
	}
	u.state.Busy, c.due = true, time.Now()
	if reply := obey(); !c.dead {
		u.state.Busy = false
		c.println(reply)
	}
}

func (c *chip) println(line string) { c.uno.say(line + "\r\n") }

// sleep lets simulated time pass, and reports whether all of it did.
func (c *chip) sleep(d time.Duration, interrupted func() bool) bool {
	if c.uno.state.Duty != 0 {
		c.held += d
	}
	c.due = c.due.Add(time.Duration(float64(d) / c.uno.options.Speed))
	for !c.dead && !interrupted() {
		left := time.Until(c.due)
		if left < shortestSleep {
			return true
		}
		c.wait(time.After(left))
	}
	return false
}

// turn moves the motors in a straight line at a feed in mm/s, with extra time for ramps, and reports whether they got there.
func (c *chip) turn(by [2]int, feed float64, extra time.Duration, interrupted func() bool) bool {
	if by == [2]int{} {
		return !c.dead
	}
	length := float64(max(abs(by[0]), abs(by[1]))) / float64(c.uno.build.stepsPerMM)
	takes := time.Duration(length/feed*float64(time.Second)) + extra
	frames := int(takes/frameTime) + 1
	var made [2]int
	for i := 1; i <= frames; i++ {
		if !c.sleep(takes/time.Duration(frames), interrupted) {
			return false
		}
		more := sub([2]int{by[0] * i / frames, by[1] * i / frames}, made)
		made, c.count = add(made, more), add(c.count, more)
		c.uno.stand(add(c.uno.state.Steps, more))
	}
	return true
}

// home seeks the switches, X first, wherever the carriage really is.
func (c *chip) home(interrupted func() bool) bool {
	const seekFeed, secondApproach = 40, 1250 * time.Millisecond
	u := c.uno
	onlyY := u.state.At
	onlyY.X = 0
	if !c.turn(sub(u.build.steps(onlyY), u.state.Steps), seekFeed, 0, interrupted) || !c.sleep(secondApproach, interrupted) ||
		!c.turn(sub([2]int{}, u.state.Steps), seekFeed, 0, interrupted) || !c.sleep(secondApproach, interrupted) {
		return false
	}
	c.count = [2]int{}
	return true
}

func (c *chip) coil(duty int) {
	if full := c.uno.build.fullDuty; !c.dead {
		c.uno.drive(min(max(duty, -full), full))
	}
}

func ms(n int) time.Duration { return time.Duration(n) * time.Millisecond }
