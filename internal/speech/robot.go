package speech

import (
	"koi/game"
	"koi/internal/gantry"
	"koi/internal/porter"
	"koi/internal/table"
)

func halted(s *table.State, _ Audience) (key, text string) {
	if s.Robot == nil || s.Robot.Gantry.State != gantry.Halted {
		return "", ""
	}
	return "", "The robot has stopped. The page says why."
}

// robotNeeds is what people must do, or not do, for the robot to get on.
func robotNeeds(s *table.State, _ Audience) (key, text string) {
	switch r := s.Robot; {
	case r == nil || !r.AtWork:
	case len(r.Requests) > spokenSteps:
		return "many", "The robot needs your help. The page lists what to do."
	case r.Requests != nil:
		var lines []string
		for _, step := range r.Requests {
			lines = append(lines, pronounce(step.String()))
		}
		return "", say(lines...)
	case r.Obstacle != "":
		return "", say("The robot is waiting, because " + r.Obstacle)
	case s.Waiting == table.ForLayout:
		return "", "The robot is moving the pieces. Keep your hands clear."
	}
	return "", ""
}

func drifting(s *table.State, _ Audience) (key, text string) {
	if s.Robot == nil || s.Robot.Drift == "" {
		return "", ""
	}
	return "", "The robot's pieces are landing off centre. The page says what to do."
}

// nextSlot is told ahead of a capture, since afterwards the robot is already under way. It stands all
// through a game, and so is said only when the slot changes.
func nextSlot(s *table.State, to Audience) (key, text string) {
	seat := seatOf(s, to)
	if s.Robot == nil || seat == game.NoColor || s.Robot.Slots[seat] == nil || s.Waiting == table.ForLayout || s.Game.Outcome().Over() {
		return "", ""
	}
	return "", pronounce("Your next capture goes on " + porter.Describe(*s.Robot.Slots[seat]) + ".")
}
