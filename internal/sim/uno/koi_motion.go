package uno

import (
	"slices"
	"time"
)

type koiLeg struct {
	to          microns
	feed, power int
	carries     bool
}

func (k *koi) step() int { return one / k.uno.build.stepsPerMM }

func (k *koi) position() microns {
	return microns{(k.count[0] + k.count[1]) * k.step() / 2, (k.count[0] - k.count[1]) * k.uno.build.ySign * k.step() / 2}
}

// wholeSteps is the position without the half step that a stop can leave.
func (k *koi) wholeSteps() microns {
	p := k.position()
	return microns{p.x / k.step() * k.step(), p.y / k.step() * k.step()}
}

func (k *koi) motors(p microns) [2]int {
	return k.uno.build.mix(divide(p.x, k.step()), divide(p.y, k.step()))
}

func (k *koi) inside(p, least, most microns) bool {
	between := func(n, least, most int) bool {
		return within(divide(n, k.step()), divide(least, k.step()), divide(most, k.step()))
	}
	return between(p.x, least.x, most.x) && between(p.y, least.y, most.y)
}

func (k *koi) travel(to microns, feed int, mayBrake bool) bool {
	const ramps = 45 * time.Millisecond
	line := k.waiting[0]
	return k.turn(sub(k.motors(to), k.count), float64(feed)/one, ramps, func() bool { return k.latched() || mayBrake && line.braked })
}

func (k *koi) braked() string { return "OK BRAKED " + k.position().String() }

func (k *koi) pulse(duty, length int) {
	k.energise(duty)
	k.sleep(ms(length), k.latched)
	k.coil(0)
}

// objection is the ERR for legs that may not be run, if there is one.
func (k *koi) objection(legs []koiLeg) string {
	if slices.ContainsFunc(legs, func(l koiLeg) bool { return !k.inside(l.to, k.least, k.most) }) {
		return "ERR out of range"
	}
	from, heldMS := k.position(), 0
	for _, l := range legs {
		by := sub(k.motors(l.to), k.motors(from))
		if from, heldMS = l.to, heldMS+max(abs(by[0]), abs(by[1]))*k.step()*one/l.feed+60; !l.carries {
			heldMS = 0
		}
		if ms(k.dwell[0]+heldMS) > coilLimit {
			return "ERR too slow"
		}
	}
	return ""
}

// follow returns nothing if the legs were run to their end.
func (k *koi) follow(legs []koiLeg) string {
	if refusal := k.objection(legs); refusal != "" {
		return refusal
	}
	sign, full := 1-2*k.repel, k.uno.build.fullDuty
	mayBrake := !slices.ContainsFunc(legs, func(l koiLeg) bool { return l.carries })
	k.coil(0)
	for i, l := range legs {
		if l.carries && (i == 0 || !legs[i-1].carries) {
			k.energise(sign * full)
			k.sleep(ms(k.dwell[0]), k.latched)
		}
		if l.carries {
			k.energise(sign * full * l.power / 100)
		}
		if !k.travel(l.to, l.feed, mayBrake) {
			return k.braked()
		}
		if l.carries && (i == len(legs)-1 || !legs[i+1].carries) {
			k.coil(0)
			if k.sleep(ms(30), k.latched); k.kick[1] > 0 {
				k.pulse(-sign*k.kick[0], k.kick[1])
			}
			k.sleep(ms(k.dwell[1]), k.latched)
		}
	}
	return ""
}
