package main

import (
	"fmt"

	"koi/game"
	"koi/internal/harvest"
	"koi/internal/tracker"
	"koi/vision"
)

// readingSynopsis is the flags of readingFlags.
const readingSynopsis = "[--sensitivity S] [--model FILE] [--harvest DIR]"

// readingFlags say how the board is read.
type readingFlags struct{ sensitivity, model, harvest string }

func (f *flags) addReading() {
	f.StringVar(&f.reading.sensitivity, "sensitivity", "", "`S` is careful, normal or eager")
	f.StringVar(&f.reading.model, "model", "", "`FILE` is a square classifier of your own, in ONNX")
	f.StringVar(&f.reading.harvest, "harvest", "", "`DIR` gets labelled pictures of single squares, to train a classifier on")
}

// readingOptions loads what the flags name. Pass the result to closeReading.
func (f *flags) readingOptions() (o tracker.Options, err error) {
	if f.given("sensitivity") {
		if o.Sensitivity, err = game.ParseSensitivity(f.reading.sensitivity); err != nil {
			return o, fmt.Errorf("--sensitivity: %w", err)
		}
	}
	if f.given("model") {
		if o.Model, err = vision.LoadModel(f.reading.model); err != nil {
			return o, fmt.Errorf("--model: %w", err)
		}
	}
	if f.given("harvest") {
		if o.Harvest, err = harvest.Open(f.reading.harvest); err != nil {
			return o, fmt.Errorf("--harvest: %w", err)
		}
	}
	return o, nil
}

func closeReading(o tracker.Options) error {
	if o.Harvest == nil {
		return nil
	}
	return o.Harvest.Close()
}
