package game

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"koi/internal/testkit"
)

func perft(p *Position, depth int) int {
	if depth == 1 {
		return len(p.legal())
	}
	n := 0
	for _, m := range p.legal() {
		n += perft(p.play(m), depth-1)
	}
	return n
}

// The file has Chess960 castling and unreachable positions, which ParseFEN
// would refuse, so it is read by the decoder beneath.
func TestTrickyPerft(t *testing.T) {
	text, err := os.ReadFile(testkit.Shared(t, "pgn", "tricky.perft"))
	if err != nil {
		t.Fatal(err)
	}
	var id string
	var p *Position
	counts := 0
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch key {
		case "id":
			id = value
		case "epd":
			if p, err = decodeFEN(value); err != nil {
				t.Fatalf("%s: %v", id, err)
			}
		case "perft":
			depth, _ := strconv.Atoi(strings.Fields(value)[0])
			want, _ := strconv.Atoi(strings.Fields(value)[1])
			counts++
			id, p := id, p
			t.Run(id+"/"+strconv.Itoa(depth), func(t *testing.T) {
				t.Parallel()
				if got := perft(p, depth); got != want {
					t.Errorf("%d nodes, want %d", got, want)
				}
			})
		}
	}
	if counts == 0 {
		t.Fatal("the file has no counts")
	}
}
