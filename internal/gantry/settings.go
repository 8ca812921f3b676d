package gantry

import (
	"koi/robot"
	"koi/robot/link"
)

// Settings are what the owner knows about the machine. The board's seating is part of the geometry.
type Settings struct {
	Geometry robot.Geometry `json:"geometry"`
	Tuning   robot.Tuning   `json:"tuning"`
	// HaltVerified is the owner's word that HALT stops this machine, which on stock firmware rests on a reset by DTR.
	HaltVerified bool `json:"halt_verified"`
}

// Defaults are those of the rig that exists.
func Defaults() Settings { return Settings{Geometry: robot.V2(), Tuning: robot.Proven()} }

// Check says what is wrong with the settings, if anything.
func (s Settings) Check() error {
	if err := s.Geometry.Check(); err != nil {
		return err
	}
	return s.Tuning.Check()
}

func (s Settings) setup() link.Setup { return link.Setup{Geometry: s.Geometry, Tuning: s.Tuning} }
