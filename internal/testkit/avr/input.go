package avr

import (
	"fmt"
	"time"
)

// Input is a part of a script for Inject.
type Input string

// Text is bytes, which follow each other on the line 100 µs apart.
func Text(text string) Input { return Input(fmt.Sprintf("% x", text)) }

// Damaged is a byte with a framing error.
func Damaged(b byte) Input { return Input(fmt.Sprintf("80%02x", b)) }

// Wait is simulated time, counted from the end of the last Wait or else from the start of the script.
func Wait(d time.Duration) Input { return Input(fmt.Sprintf("+%d", d.Microseconds())) }
