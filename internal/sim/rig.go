// Package sim draws a chess board as a camera would see it, with a hand that
// plays moves on it. The rest of koi sees only its pixels.
//
// A layout says where the pieces belong, a player carries them there, and a
// scene draws them wherever they are. Loops over pixels and vertices opt out of
// the race detector: they touch only what a Rig's lock guards, and instrumented
// they would slow every test that watches a Rig.
package sim

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"sync"
	"time"

	"koi/game"
	"koi/robot"
	"koi/stream"
)

const framesPerSecond = 30

// MaxQueued is the most orders that the hand holds, the one it is carrying out included.
const MaxQueued = 8

// ErrQueueFull is the answer to an order for the hand while MaxQueued are unfinished.
var ErrQueueFull = errors.New("the hand has too many moves to play: wait for it")

// Rig is a simulated board, hand and camera. It is safe for concurrent use, and
// the same calls with the same seed give the same frames.
type Rig struct {
	look Look
	seed uint64

	mu                sync.Mutex
	lens              *lens
	now               time.Duration
	layout            *layout
	player            player
	magnet            magnet
	idleArm, onlooker intruder
	scene             *scene
	sensor            *sensor
	changed           chan struct{}
	stepped           film
}

// New sets board up on a rig. The seed picks the wood's grain, the noise, and exactly where each piece is put.
func New(look Look, board game.Board, seed uint64) *Rig {
	l := newLens(look)
	r := &Rig{
		look:    look,
		seed:    seed,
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
	r.mu.Lock()
	defer r.mu.Unlock()
	for i, corner := range boardCorners {
		x, y := r.lens.project(corner)
		corners[i] = [2]float64{float64(x), float64(y)}
	}
	return corners
}

// Step advances simulated time by 1/30 s and draws. The image is valid until the next Step.
func (r *Rig) Step() stream.Frame { return r.expose(&r.stepped, 1) }

// Skip advances simulated time by a number of frames without drawing them. The
// next Step's Time counts them, and its Index does not.
func (r *Rig) Skip(frames int) {
	if frames <= 0 {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.advance(&r.stepped, int64(frames))
}

// Shift knocks the camera, so that the board seems to slide by a number of
// squares towards its h-file and its eighth rank, and to turn anticlockwise about
// its centre. The pieces keep their places on it. It costs as much as New.
func (r *Rig) Shift(filesRanks [2]float64, degrees float64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lens = r.lens.knocked(vec{float32(filesRanks[0]), float32(filesRanks[1]), 0}.scale(pitchMM), radians(degrees))
	r.player.lens, r.scene = r.lens, newScene(r.look, r.lens, r.seed)
}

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
	r.advance(f, ticks)
	if f.image == nil {
		f.image = image.NewYCbCr(r.lens.frame, image.YCbCrSubsampleRatio420)
	}
	picture := r.scene.draw(stage{
		pieces: r.player.pieces, carried: cmp.Or(r.player.carried(), r.magnet.held),
		arms: poses{r.idleArm.arm(r.lens), r.player.hand, r.player.otherHand()}, lean: r.onlooker.lean(),
	})
	r.sensor.capture(picture, f.image, r.now)
	f.frames++
	return stream.Frame{Image: f.image, Index: int(f.frames - 1), Time: timeOf(f.ticks - 1)}
}

func (r *Rig) advance(f *film, ticks int64) {
	// A whole number of equal steps, so that skipping frames and drawing them come to the same.
	by, wasBusy := time.Duration(ticks)*timeOf(1), r.player.busy()
	f.ticks, r.now = f.ticks+ticks, r.now+by
	r.player.advance(by)
	r.idleArm.advance(by)
	r.onlooker.advance(by)
	if wasBusy && !r.player.busy() {
		r.announce()
	}
}

// Arrange lays out board at once and cancels the hand's work. Pieces that are
// already right stay exactly where they stand; the rest of the set stands beside the board.
func (r *Rig) Arrange(board game.Board) { r.ArrangePanel(board, [robot.Slots]game.Piece{}) }

// ArrangePanel is Arrange with pieces on the graveyard's slots too, where Arrange leaves none.
func (r *Rig) ArrangePanel(board game.Board, slots [robot.Slots]game.Piece) {
	r.mu.Lock()
	defer r.mu.Unlock()
	before, wasBusy := r.layout.kinds(), r.player.busy()
	r.player.stop()
	r.magnet.held = nil
	r.player.pieces = r.layout.arrange(slices.Concat(board[:], slots[:]), r.player.pieces)
	r.scene.drawPieces(r.player.pieces, nil) // now, so that the next frame is not late
	if wasBusy || r.layout.kinds() != before {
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
