package engine

import (
	"strconv"
	"time"

	"koi/game"
)

// Score is how a position stands for the side to move.
type Score struct {
	// Centipawns counts only when Mate is 0.
	Centipawns int
	// Mate is the number of moves to a forced mate, negative if it is the side to move that is mated.
	Mate int
}

// Line is a score and the play that leads to it. It has at least one move, and all are legal.
type Line struct {
	Score Score
	Moves []game.Move
}

// Search bounds an analysis.
type Search struct {
	// Time is the longest that it may take.
	Time time.Duration
	// Depth, if set, ends it sooner.
	Depth int
	// Lines is how many first moves to score, if more than the best.
	Lines int
	// Among, if set, are the only first moves to consider.
	Among []game.Move
}

// info is one of UCI's reports on a search.
type info struct {
	Line
	rank int
	// bound means that the score is only a limit.
	bound bool
}

// parseInfo reads the words after "info". It fails unless they hold a score and a legal move.
func parseInfo(p *game.Position, words []string) (i info, ok bool) {
	i.rank = 1
	for n := 0; n+1 < len(words) && words[n] != "string"; n++ {
		number, err := strconv.Atoi(words[n+1])
		switch words[n] {
		case "multipv":
			i.rank = number
		case "cp":
			i.Score, ok = Score{Centipawns: number}, err == nil
		case "mate":
			i.Score, ok = Score{Mate: number}, err == nil && number != 0
		case "lowerbound", "upperbound":
			i.bound = true
		case "pv":
			i.Moves = legalLine(p, words[n+1:])
			return i, ok && len(i.Moves) > 0
		}
	}
	return i, false
}

// longestLine is more than anyone reads, and bounds the work of checking it.
const longestLine = 24

// legalLine is as many of the moves as are legal.
func legalLine(p *game.Position, words []string) (moves []game.Move) {
	for _, word := range words[:min(len(words), longestLine)] {
		m, err := p.ParseMove(word)
		if err != nil {
			break
		}
		p, _ = p.Play(m)
		moves = append(moves, m)
	}
	return moves
}

// lastLines reads the latest complete set of so many lines from a search's reports.
// A search that is cut short leaves a last set in which a move may be missing or stand twice.
func lastLines(p *game.Position, reports [][]string, count int) []Line {
	for end := len(reports); end >= count; end-- {
		lines, first := []Line{}, map[game.Move]bool{}
		for rank, words := range reports[end-count : end] {
			i, ok := parseInfo(p, words)
			if !ok || i.bound || i.rank != rank+1 || first[i.Moves[0]] {
				break
			}
			lines, first[i.Moves[0]] = append(lines, i.Line), true
		}
		if len(lines) == count {
			return lines
		}
	}
	return nil
}
