// Package harvest saves labelled pictures of squares, from which an owner can
// train a classifier for their own board.
package harvest

import (
	"crypto/rand"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"time"

	"koi/game"
)

// labels are the folders, by game.Color.
var labels = [...]string{"empty", "white", "black"}

// Harvest fills a folder with crops, and takes back those whose label proves
// wrong. It serves one goroutine at a time, and only Close waits on the disk.
type Harvest struct {
	folder *folder
	// run starts every name, so that no two runs share one.
	run     string
	added   int
	history []addition
}

// addition is one call of Add.
type addition struct {
	number int
	board  game.Board
	// saved has a bit for each square with a crop.
	saved uint64
}

// Open makes the folder if need be, and checks that it can be written.
func Open(dir string) (*Harvest, error) {
	folder, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	return &Harvest{folder: folder, run: time.Now().Format("20060102-150405-") + rand.Text()[:8]}, nil
}

// Add saves some squares of a position that is known to stand on the board.
// It calls crop before it returns, and keeps the pictures.
func (h *Harvest) Add(board game.Board, crop func(square int) *image.RGBA) {
	a, wanted := addition{number: h.added, board: board}, ^uint64(0)
	if len(h.history) > 0 {
		wanted = pick(h.history[len(h.history)-1].board, board, a.number)
	}
	for square := range board {
		if has(wanted, square) && h.folder.write(h.name(a, square), crop(square)) {
			a.saved |= 1 << square
		}
	}
	h.added++
	h.history = append(h.history, a)
}

// Forget removes what the latest Adds of this layout saved, since its move was
// undone. An earlier visit to the same layout keeps its crops.
func (h *Harvest) Forget(board game.Board) {
	end := len(h.history)
	for end > 0 && h.history[end-1].board != board {
		end--
	}
	start := end
	for ; start > 0 && h.history[start-1].board == board; start-- {
		for square := range board {
			h.remove(&h.history[start-1], square)
		}
	}
	h.history = slices.Delete(h.history, start, end)
}

// Doubt removes the crops of squares, a bit each, that the owner has corrected:
// back through this run, for as long as a square had the label it has in was.
func (h *Harvest) Doubt(squares uint64, was game.Board) {
	for square, piece := range was {
		if !has(squares, square) {
			continue
		}
		for i := len(h.history) - 1; i >= 0 && h.history[i].board[square].Color() == piece.Color(); i-- {
			h.remove(&h.history[i], square)
		}
	}
}

// Close waits for the disk, and returns the first error that it gave.
func (h *Harvest) Close() error { return h.folder.close() }

func (h *Harvest) remove(a *addition, square int) {
	if has(a.saved, square) {
		a.saved &^= 1 << square
		h.folder.remove(h.name(*a, square))
	}
}

func (h *Harvest) name(a addition, square int) string {
	return filepath.Join(labels[a.board[square].Color()], fmt.Sprintf("%s-%04d-%v.png", h.run, a.number, game.Square(square)))
}

func has(squares uint64, square int) bool { return squares>>square&1 != 0 }

const (
	// others is how many squares are saved whatever happened, to follow the light.
	others = 2
	// stride is odd, so that the others come to every square in turn, and large, so that they lie apart.
	stride = 27
)

// pick chooses the squares that may look new: those that changed, those that
// a piece just put down may lean over, and the others whose turn it is.
func pick(before, after game.Board, turn int) (squares uint64) {
	for s, piece := range after {
		if piece == before[s] {
			continue
		}
		squares |= 1 << s
		if piece == 0 {
			continue
		}
		for rank := max(s/8-1, 0); rank <= min(s/8+1, 7); rank++ {
			for file := max(s%8-1, 0); file <= min(s%8+1, 7); file++ {
				squares |= 1 << (rank*8 + file)
			}
		}
	}
	for i := range others {
		squares |= 1 << ((turn*others + i) * stride % 64)
	}
	return squares
}
