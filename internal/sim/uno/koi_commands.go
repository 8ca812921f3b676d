package uno

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

var (
	needHoming  = strings.Fields("MOVE KNIGHT BURY GOTO MM JOG LEG RUN")
	takeNothing = strings.Fields("PING PULSE POS HOME CLEAR RESUME STATE STEPS")
)

func (k *koi) obey(verb string, args []string) string {
	moves := slices.Contains(needHoming, verb)
	switch {
	case k.latched() && (moves || verb == "HOME" || verb == "PULSE"):
		return "ERR " + k.latch
	case moves && !k.homed:
		return "ERR not homed"
	case slices.Contains(takeNothing, verb) && len(args) > 0:
		return "ERR usage " + verb
	}
	switch verb {
	case "MOVE", "KNIGHT":
		return k.move(verb, args)
	case "BURY":
		return k.bury(args)
	case "GOTO", "MM", "JOG":
		return k.goTo(verb, args)
	case "LEG":
		return k.leg(args)
	case "RUN":
		return k.runPath(args)
	case "MAG":
		return k.mag(args)
	case "LIMITS":
		return k.limits(args)
	case "BOARD":
		return k.board(args)
	case "SPEED", "POL", "GRID", "DWELL", "KICK":
		return k.setting(verb, args)
	}
	return k.plain(verb)
}

// plain is the commands without arguments.
func (k *koi) plain(verb string) string {
	switch verb {
	case "PING":
		return "OK PONG"
	case "POS":
		return "OK POS " + k.position().String()
	case "STEPS":
		return fmt.Sprint("OK STEPS ", k.count[0], " ", k.count[1])
	case "STATE":
		return "OK STATE " + cmp.Or(strings.TrimSuffix(k.latch, " limit"), map[bool]string{true: "ready", false: "unhomed"}[k.homed])
	case "RESUME":
		k.latch, k.path = "", nil
	case "CLEAR":
		k.path = nil
	case "PULSE":
		k.pulse(-k.uno.build.fullDuty, 15)
	case "HOME":
		if k.coil(0); k.uno.build.switches {
			k.homed = k.home(k.latched)
		} else {
			k.travel(microns{}, k.feed, false)
		}
	default:
		return "ERR unknown " + verb
	}
	return "OK " + verb
}

func (k *koi) mag(args []string) string {
	mode, ok := wholes(args, 1)
	switch {
	case !ok || !within(mode[0], 0, 2):
		return "ERR mag 0|1|2"
	case mode[0] != 0 && k.latched():
		return "ERR " + k.latch
	}
	k.energise([]int{0, 1, -1}[mode[0]] * k.uno.build.fullDuty)
	return fmt.Sprint("OK MAG ", mode[0])
}

func (k *koi) setting(verb string, args []string) string {
	switch verb {
	case "POL":
		return setOne(verb, args, &k.repel, 1, "pol 0|1")
	case "GRID":
		return setOne(verb, args, &k.grid, 100, "grid 0-100")
	case "DWELL":
		return setTwo(verb, args, &k.dwell, [2]int{2000, 2000}, "<grip_ms> <settle_ms>", "dwell 0-2000")
	case "KICK":
		return setTwo(verb, args, &k.kick, [2]int{255, 200}, "<duty> <ms>", "kick 0-255 0-200")
	}
	feed, ok := numbers(args, 1)
	if !ok || !within(feed[0], one, 100*one) {
		return "ERR speed 1-100"
	}
	k.feed = feed[0]
	return "OK SPEED " + decimal(k.feed)
}

func setOne(verb string, args []string, value *int, most int, limits string) string {
	if n, ok := wholes(args, 1); ok && within(n[0], 0, most) {
		*value = n[0]
	} else if len(args) > 0 {
		return "ERR " + limits
	}
	return fmt.Sprint("OK ", verb, " ", *value)
}

func setTwo(verb string, args []string, values *[2]int, most [2]int, usage, limits string) string {
	switch n, ok := wholes(args, 2); {
	case len(args) == 0:
	case !ok:
		return "ERR usage " + verb + " " + usage
	case !within(n[0], 0, most[0]) || !within(n[1], 0, most[1]):
		return "ERR " + limits
	default:
		*values = [2]int(n)
	}
	return fmt.Sprint("OK ", verb, " ", values[0], " ", values[1])
}

const longestAxis = 1000 * one

func (k *koi) limits(args []string) string {
	sound := func(least, most int) bool { return within(0, least, most) && most-least <= longestAxis }
	switch n, ok := numbers(args, 4); {
	case len(args) == 0:
	case !ok:
		return "ERR usage LIMITS <x0> <y0> <x1> <y1>"
	case !sound(n[0], n[2]) || !sound(n[1], n[3]) || !k.inside(k.wholeSteps(), microns{n[0], n[1]}, microns{n[2], n[3]}):
		return "ERR bad limits"
	default:
		k.least, k.most, k.path = microns{n[0], n[1]}, microns{n[2], n[3]}, nil
	}
	return fmt.Sprintf("OK LIMITS %v %v", k.least, k.most)
}

func (k *koi) board(args []string) string {
	switch n, ok := numbers(args, 3); {
	case len(args) == 0:
	case !ok:
		return "ERR usage BOARD <x> <y> <pitch>"
	case max(abs(n[0]), abs(n[1])) > longestAxis || !within(n[2], 20*one, 80*one):
		return "ERR bad board"
	default:
		k.a1, k.pitch = microns{n[0], n[1]}, n[2]
	}
	return fmt.Sprintf("OK BOARD %v %s", k.a1, decimal(k.pitch))
}
