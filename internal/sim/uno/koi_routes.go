package uno

import (
	"cmp"
	"fmt"
)

// centre is a square's, shifted by so many half squares along the files and the ranks.
func (k *koi) centre(square, halves [2]int) microns {
	return microns{k.a1.x + (2*square[0]+halves[0])*k.pitch/2, k.a1.y + (2*square[1]+halves[1])*k.pitch/2}
}

// route carries along points, the middle legs on gridlines.
func (k *koi) route(reply string, points ...microns) string {
	legs := make([]koiLeg, len(points))
	for i, p := range points {
		legs[i] = koiLeg{to: p, feed: k.feed, power: k.grid, carries: i > 0}
		if i == 1 || i == len(points)-1 {
			legs[i].power = 100
		}
	}
	return cmp.Or(k.follow(legs), reply)
}

func (k *koi) move(verb string, args []string) string {
	ply, ok := squares(args, 2)
	if !ok {
		return "ERR bad ply"
	}
	from, to, reply := ply[0], ply[1], "OK "+verb+" "+args[0]
	var none, out, in [2]int
	if verb == "MOVE" {
		return k.route(reply, k.centre(from, none), k.centre(to, none))
	}
	short := 1
	if abs(to[0]-from[0]) < abs(to[1]-from[1]) {
		short = 0
	}
	out[short] = cmp.Compare(to[short], from[short])
	if in[short] = -out[short]; out == none {
		out[short] = cmp.Compare(7, 2*from[short]) // towards the board's middle
		in = out
	}
	return k.route(reply, k.centre(from, none), k.centre(from, out), k.centre(to, in), k.centre(to, none))
}

func (k *koi) bury(args []string) string {
	first := min(1, len(args))
	named, isSquare := squares(args[:first], 1)
	n, isPoint := numbers(args[first:], 2)
	if !isSquare || !isPoint {
		return "ERR usage BURY <square> <x> <y>"
	}
	from, slot := named[0], microns{n[0], n[1]}
	start, low, high := k.centre(from, [2]int{}), k.centre([2]int{}, [2]int{-1, -1}), k.centre([2]int{7, 7}, [2]int{1, 1})
	mouth := microns{min(max(slot.x, low.x), high.x), min(max(slot.y, low.y), high.y)}
	side := func(end, begin, line int) int { return cmp.Or(cmp.Compare(end, begin), cmp.Compare(13, 2*line)) }
	var aside, corner microns
	switch pastFiles, pastRanks := mouth.x != slot.x, mouth.y != slot.y; {
	case pastFiles == pastRanks:
		return "ERR out of range"
	case pastRanks:
		aside = k.centre(from, [2]int{side(slot.x, start.x, from[0]), 0})
		corner = microns{aside.x, mouth.y}
	default:
		aside = k.centre(from, [2]int{0, side(slot.y, start.y, from[1])})
		corner = microns{mouth.x, aside.y}
	}
	return k.route("OK BURY "+args[0], start, aside, corner, mouth, slot)
}

func (k *koi) goTo(verb string, args []string) string {
	var to microns
	named, isSquare := squares(args, 1)
	switch n, isPoint := numbers(args, 2); {
	case verb == "GOTO" && isSquare:
		to = k.centre(named[0], [2]int{})
	case verb == "GOTO":
		return "ERR bad square"
	case !isPoint:
		return map[string]string{"MM": "ERR usage MM <x> <y>", "JOG": "ERR usage JOG <dx> <dy>"}[verb]
	case verb == "JOG":
		to = microns{k.wholeSteps().x + n[0], k.wholeSteps().y + n[1]}
	default:
		to = microns{n[0], n[1]}
	}
	switch {
	case !k.inside(to, k.least, k.most):
		return "ERR out of range"
	case !k.travel(to, k.feed, k.uno.state.Duty == 0):
		return k.braked()
	case verb == "GOTO":
		return "OK GOTO " + args[0]
	}
	return fmt.Sprintf("OK %s %v", verb, k.position())
}

func (k *koi) leg(args []string) string {
	first := min(3, len(args))
	n, isLeg := numbers(args[:first], 3)
	power, carries := wholes(args[first:], 1)
	if !isLeg || len(args) > first && !carries {
		return "ERR usage LEG <x> <y> <feed> [power]"
	}
	leg := koiLeg{to: microns{n[0], n[1]}, feed: n[2], power: cmp.Or(power...), carries: carries}
	switch {
	case !within(leg.feed, one, 100*one):
		return "ERR speed 1-100"
	case !within(leg.power, 0, 100):
		return "ERR power 0-100"
	case !k.inside(leg.to, k.least, k.most):
		return "ERR out of range"
	case len(k.path) == mostLegs:
		return "ERR path full"
	}
	k.path = append(k.path, leg)
	return fmt.Sprint("OK LEG ", len(k.path))
}

func (k *koi) runPath(args []string) string {
	n, ok := wholes(args, 1)
	if !ok {
		return "ERR usage RUN <legs>"
	}
	legs := k.path
	if k.path = nil; n[0] != len(legs) || n[0] == 0 {
		return "ERR path count"
	}
	if reply := k.follow(legs); reply != "" {
		return reply
	}
	return "OK RUN " + k.position().String()
}
