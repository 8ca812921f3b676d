// Package pgn splits PGN, as programs and people save it, into tags, moves and comments. It knows no rules of chess.
package pgn

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

const (
	// MaxBytes holds a few thousand games.
	MaxBytes = 8 << 20
	// maxPlies and maxGames bound the time and memory that a file can take, since a ply may be only three bytes.
	maxPlies = 500_000
	maxGames = 20_000
	// maxDepth is far beyond any annotator's variations within variations.
	maxDepth = 100
	// Real games have some thirty tags, and the standard allows each 255 characters.
	maxTags     = 200
	maxTagBytes = 4096
)

var errBadTag = fmt.Errorf(`a tag is written [Name "value"], on one line of at most %d bytes`, maxTagBytes)

// Null is the text of a move that only passes the turn.
const Null = "--"

// Game is one game's text.
type Game struct {
	Tags []Tag
	// Intro is the comments before the first move.
	Intro []string
	// Moves are the main line.
	Moves []Move
	// Result is what ends the moves, or "" if they just stop.
	Result string
}

// Tag is a header.
type Tag struct {
	Name, Value string
	Line        int
}

// Move is a word that stands where a move should, without its number and marks.
type Move struct {
	Text     string
	Line     int
	Comments []string
}

// Tag is the first of that name, in any case, or the zero Tag.
func (g *Game) Tag(name string) Tag {
	for _, tag := range g.Tags {
		if strings.EqualFold(tag.Name, name) {
			return tag
		}
	}
	return Tag{}
}

// Score is the result after the moves, or else the one in the tags.
func (g *Game) Score() string {
	if tagged, _ := cutResult(g.Tag("Result").Value); g.Result == "" || g.Result == "*" {
		return tagged
	}
	return g.Result
}

// Split reads every game. There is at least one, or an error.
func Split(r io.Reader) ([]Game, error) {
	text, err := decode(r)
	if err != nil {
		return nil, err
	}
	p := parser{scanner: scanner{rest: text, line: 1}}
	var games []Game
	for {
		g, found, err := p.game()
		switch {
		case err != nil:
			return nil, fmt.Errorf("game %d, line %d: %w", len(games)+1, p.line, err)
		case !found && len(games) == 0:
			return nil, errors.New(`no game found: a PGN has tags such as [White "Name"], or moves such as 1. e4 e5`)
		case !found:
			return games, nil
		case len(games) == maxGames:
			return nil, fmt.Errorf("a PGN may have at most %d games: split it", maxGames)
		}
		games = append(games, g)
	}
}

type parser struct {
	scanner
	// plies counts those of every game so far.
	plies int
}

func (p *parser) game() (g Game, found bool, err error) {
	if found, err = p.seek(&g); !found {
		return g, false, err
	}
	if err := p.tags(&g); err != nil {
		return g, false, err
	}
	return g, true, p.moves(&g)
}

// seek skips what stands between games. It keeps the comments that directly precede a game without tags.
func (p *parser) seek(g *Game) (found bool, err error) {
	for p.more() {
		switch {
		case p.atTag():
			g.Intro = nil
			return true, nil
		case p.atComment():
			ownLine := !p.midLine
			if err := p.annotate(g); err != nil {
				return false, err
			}
			if p.midLine = !ownLine; !ownLine {
				g.Intro = nil // it trails the result of the game before
			}
		default:
			if found, err = p.opens(); found || err != nil {
				return found, err
			}
			g.Intro = nil
		}
	}
	return false, nil
}

func (p *parser) tags(g *Game) error {
	for p.more() && (p.rest[0] == '[' || p.atComment()) {
		if p.atComment() {
			if err := p.annotate(g); err != nil {
				return err
			}
			continue
		}
		before := p.scanner
		tag, err := p.tag()
		switch {
		case err != nil:
			return err
		case (tag.Name == "Event" || tag.Name == "FEN") && g.Tag(tag.Name).Name != "":
			p.scanner = before // it is the next game's, and this one has only tags
			return nil
		case len(g.Tags) == maxTags:
			return fmt.Errorf("a game may have at most %d tags", maxTags)
		}
		g.Tags = append(g.Tags, tag)
	}
	return nil
}

// moves reads up to the result, or to where the next game begins.
func (p *parser) moves(g *Game) (err error) {
	for err == nil && p.more() && !p.atTag() {
		if result, length := cutResult(p.rest); result != "" {
			g.Result = result
			p.take(length)
			break
		}
		before := p.scanner
		if number, ok := p.number(); ok {
			if number == "1" && !before.midLine && len(g.Moves) >= 2 {
				p.scanner = before
				break
			}
			continue
		}
		switch {
		case p.atComment():
			err = p.annotate(g)
		case p.rest[0] == '(':
			err = p.skipVariation()
		default:
			err = p.move(g)
		}
	}
	return err
}

var squareNext = regexp.MustCompile(`^` + space + `+[a-h][1-8]`)

func (p *parser) move(g *Game) error {
	text := bare(p.word())
	// N marks a novelty, but to skip it in "N f3" would move a pawn.
	if text == "" || text == "N" && !squareNext.MatchString(p.window(len("    f3"))) {
		return nil
	}
	if p.plies++; p.plies > maxPlies {
		return fmt.Errorf("a PGN may have at most %d plies: split it", maxPlies)
	}
	g.Moves = append(g.Moves, Move{Text: text, Line: p.line})
	return nil
}

// annotate gives a comment to the last move.
func (p *parser) annotate(g *Game) error {
	comments := &g.Intro
	if len(g.Moves) > 0 {
		comments = &g.Moves[len(g.Moves)-1].Comments
	}
	comment, err := p.comment()
	if comment != "" {
		*comments = append(*comments, comment)
	}
	return err
}

func (p *parser) skipVariation() error {
	opened := p.line
	for depth := 0; p.more() && !p.atTag(); {
		switch {
		case p.atComment():
			if _, err := p.comment(); err != nil {
				return err
			}
		case p.rest[0] == '(':
			p.take(1)
			if depth++; depth > maxDepth {
				return fmt.Errorf("variations may be nested at most %d deep", maxDepth)
			}
		case p.rest[0] == ')':
			p.take(1)
			if depth--; depth == 0 {
				return nil
			}
		default:
			p.word()
		}
	}
	p.line = opened
	return errors.New("a variation is opened with ( and never closed")
}
