package vision

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"time"
)

// trialMark in the environment turns any program that holds this package into a model's trial.
const trialMark = "KOI_MODEL_TRIAL"

// trialTime is far more than a model that keeps up with a game takes, even on a busy Raspberry Pi.
var trialTime = time.Minute

var errSlow = errors.New("it is too slow")

// verdict is what a trial that survives reports.
type verdict struct {
	Manner manner
	Fault  string
}

// The verdict has a descriptor of its own, since OpenCV logs to both of the usual ones.
func init() {
	if os.Getenv(trialMark) == "" {
		return
	}
	var n network
	var v verdict
	err := gob.NewDecoder(os.Stdin).Decode(&n)
	if err == nil {
		v.Manner, err = n.try()
	}
	if err != nil {
		v.Fault = err.Error()
	}
	if gob.NewEncoder(os.NewFile(3, "verdict")).Encode(v) != nil {
		os.Exit(1)
	}
	syscall.Exit(0) // under the race detector, os.Exit lingers for a second
}

// try runs the network on sample squares, and finds its manner from the answers.
func (n network) try() (m manner, err error) {
	c, err := newClassifier(Model{&n})
	if err != nil {
		return m, err
	}
	defer func() { err = errors.Join(err, c.close()) }()
	// A covered lens gives flat squares, on which a network that normalises may divide by zero.
	if _, err := c.forward(new(picture), ^Squares(0)); err != nil {
		return m, err
	}
	rows, err := c.forward(samples(), ^Squares(0))
	if err != nil {
		return m, err
	}
	return mannerOf(rows)
}

// tryApart is try in a child process, where an exception, a crash or a hang does no harm.
func (n network) tryApart() (manner, error) {
	var question, output bytes.Buffer
	self, err := os.Executable()
	if err = errors.Join(err, gob.NewEncoder(&question).Encode(n)); err != nil {
		return manner{}, err
	}
	answer, answering, err := os.Pipe()
	if err != nil {
		return manner{}, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), trialTime)
	defer cancel()
	child := exec.CommandContext(ctx, self)
	child.Env = append(os.Environ(), trialMark+"=1")
	child.Stdin, child.Stderr, child.ExtraFiles = &question, &output, []*os.File{answering}
	ending := child.Run()
	var v verdict
	err = errors.Join(answering.Close(), gob.NewDecoder(answer).Decode(&v), answer.Close())
	switch {
	case ending != nil && ctx.Err() != nil:
		return manner{}, fmt.Errorf("%w: it did not read two boards in %v", errSlow, trialTime)
	case ending != nil:
		return manner{}, causeOf(output.String(), ending)
	case v.Fault != "":
		return manner{}, errors.New(v.Fault)
	}
	return v.Manner, err
}

var (
	unknownOperator = regexp.MustCompile(`Can't create layer ".*" of type "(\w+)"`)
	failedOperator  = regexp.MustCompile(`Node \[(\w+)`)
	// Exceptions nest, and the last is the first cause.
	exception = regexp.MustCompile(`(?s).*error: \(-?\d+:[^)]*\) ([^\n]*(?:\n>[^\n]*)*)`)
)

// causeOf finds the reason for a trial's death among OpenCV's pages of log.
func causeOf(output string, ending error) error {
	const advice = "export it with opset 11 and common layers"
	if found := unknownOperator.FindStringSubmatch(output); found != nil {
		return fmt.Errorf("OpenCV does not support its operator %s: %s", found[1], advice)
	}
	reason := ending.Error()
	if found := exception.FindStringSubmatch(output); found != nil {
		reason = strings.Join(strings.Fields(strings.ReplaceAll(found[1], "\n>", " ")), " ")
	} else if strings.Contains(output, "\nPC=") {
		reason = "it crashes"
	}
	what := "it"
	if found := failedOperator.FindStringSubmatch(output); found != nil {
		what = "its operator " + found[1]
	}
	return fmt.Errorf("OpenCV cannot run %s (%.120s): %s", what, reason, advice)
}
