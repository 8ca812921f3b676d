package bank

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"koi/game"
	"koi/game/puzzle"
)

// record is a puzzle as text. As on Lichess, the FEN is the position before the first move, which is the opponent's.
type record struct {
	id, fen, moves, themes string
	rating                 int
}

// line is the record as the bank's file holds it.
func (r record) line() string {
	return r.id + "\t" + strconv.Itoa(r.rating) + "\t" + r.fen + "\t" + r.moves + "\t" + r.themes + "\n"
}

func parseLine(line string) (r record, err error) {
	var rating string
	r.themes = strings.TrimSuffix(line, "\n")
	for _, field := range []*string{&r.id, &rating, &r.fen, &r.moves} {
		*field, r.themes, _ = strings.Cut(r.themes, "\t")
	}
	r.rating, err = strconv.Atoi(rating)
	return r, err
}

// checked replays the record, and returns it with its FEN and moves spelt in the standard way.
func (r record) checked() (record, error) {
	start, err := game.ParseFEN(r.fen)
	if err != nil {
		return r, err
	}
	r.fen = start.FEN()
	if plainlyLegal(start, r.moves) {
		return r, nil
	}
	p, err := r.puzzle()
	if err != nil {
		return r, err
	}
	r.moves = p.Lead.String()
	for _, m := range p.Solution {
		r.moves += " " + m.String()
	}
	return r, nil
}

// puzzle plays the record through by the full rules.
func (r record) puzzle() (puzzle.Puzzle, error) {
	p := puzzle.Puzzle{ID: r.id, Rating: r.rating, Themes: strings.Fields(r.themes)}
	position, err := game.ParseFEN(r.fen)
	if err != nil {
		return p, err
	}
	moves := strings.FieldsFunc(r.moves, separatesWords)
	for i, text := range moves {
		m, err := position.ParseMove(text)
		if err == nil {
			position, err = position.Play(m)
		}
		if err != nil {
			return p, fmt.Errorf("move %d: %w", i+1, err)
		}
		if i == 0 {
			p.Lead, p.Position = m, position
		} else {
			p.Solution = append(p.Solution, m)
		}
	}
	if len(p.Solution)%2 == 0 {
		return p, errors.New("the moves must begin with the opponent's and end with the solver's: 2, 4 or another even number")
	}
	return p, nil
}
