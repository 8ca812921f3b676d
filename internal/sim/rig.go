// Package sim draws a chess board as a camera would see it, with a hand that
// plays moves on it. The rest of koi sees only its pixels.
//
// A layout says where the pieces belong, a player carries them there, and a
// scene draws them wherever they are. Loops over pixels and vertices opt out of
// the race detector: they touch only what a Rig's lock guards, and instrumented
// they would slow every test that watches a Rig.
package sim

import (
	"errors"
	"image"
	"sync"
	"time"

	"koi/game"
	"koi/stream"
)

const framesPerSecond = 30

// MaxQueued is the most moves that the hand holds, the one it is playing included.
const MaxQueued = 8

// ErrQueueFull is Move's answer while MaxQueued moves are unfinished.
var ErrQueueFull = errors.New("the hand has too many moves to play: wait for it")

// Rig is a simulated board, hand and camera. It is safe for concurrent use, and
// the same calls with the same seed give the same frames.
type Rig struct {
	lens *lens

	mu      sync.Mutex
	layout  *layout
	player  player
	scene   *scene
	sensor  *sensor
	changed chan struct{}
	stepped film
}

// New sets board up on a rig. The seed picks the wood's grain, the noise, and exactly where each piece is put.
func New(look Look, board game.Board, seed uint64) *Rig {
	l := newLens(look)
	r := &Rig{
		lens:    l,
		layout:  newLayout(look, seed),
		player:  player{lens: l, pieceScale: float32(look.PieceScale)},
		scene:   newScene(look, l, seed),
		sensor:  newSensor(look, seed),
		changed: make(chan struct{}),
	}
	r.Arrange(board)
	return r
}

// Corners is the pixel x and y of the playing area's outer corners at a1, h1, h8 and a8.
func (r *Rig) Corners() (corners [4][2]float64) {
	for i, corner := range boardCorners {
		x, y := r.lens.project(corner)
		corners[i] = [2]float64{float64(x), float64(y)}
	}
	return corners
}

// Step advances simulated time by 1/30 s and draws. The image is valid until the next Step.
func (r *Rig) Step() stream.Frame { return r.expose(&r.stepped, 1) }

// film is one sequence of frames, with its own image and numbering.
type film struct {
	image         *image.YCbCr
	frames, ticks int64
}

func timeOf(ticks int64) time.Duration { return time.Duration(ticks) * time.Second / framesPerSecond }

// expose advances by a number of frame times and draws the last of them on f.
func (r *Rig) expose(f *film, ticks int64) stream.Frame {
	r.mu.Lock()
	defer r.mu.Unlock()
	wasBusy := r.player.busy()
	r.player.advance(timeOf(ticks))
	if wasBusy && !r.player.busy() {
		r.announce()
	}
	if f.image == nil {
		f.image = image.NewYCbCr(r.lens.frame, image.YCbCrSubsampleRatio420)
	}
	r.sensor.capture(r.scene.draw(r.player.pieces, r.player.hand), f.image)
	f.frames, f.ticks = f.frames+1, f.ticks+ticks
	return stream.Frame{Image: f.image, Index: int(f.frames - 1), Time: timeOf(f.ticks - 1)}
}

// Move queues the hand to play a move as a person would, legal or not, judging
// by the pieces as they will stand once the queue is done. It captures, castles,
// takes en passant, and swaps a pawn on the last rank for promotion (a queen if 0).
func (r *Rig) Move(from, to game.Square, promotion game.Kind) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.player.queue) >= MaxQueued {
		return ErrQueueFull
	}
	errands, mover, err := r.layout.play(from, to, promotion)
	if err != nil {
		return err
	}
	r.player.queue = append(r.player.queue, visit{mover, errands})
	r.announce()
	return nil
}

// Arrange lays out board at once and cancels the hand's work. Pieces that are
// already right stay exactly where they stand; the rest of the set stands beside the board.
func (r *Rig) Arrange(board game.Board) {
	r.mu.Lock()
	defer r.mu.Unlock()
	before, wasBusy := r.layout.board(), r.player.busy()
	r.player.stop()
	r.player.pieces = r.layout.arrange(board, r.player.pieces)
	r.scene.drawPieces(r.player.pieces) // now, so that the next frame is not late
	if wasBusy || r.layout.board() != before {
		r.announce()
	}
}

// State is the layout once the queue is done, whether the hand is in view or
// has work, and a channel that closes at the next change of either.
func (r *Rig) State() (board game.Board, busy bool, changed <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.layout.board(), r.player.busy(), r.changed
}

func (r *Rig) announce() {
	close(r.changed)
	r.changed = make(chan struct{})
}
