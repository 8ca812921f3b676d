package game

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// SAN is m in standard algebraic notation. A move that is not legal comes back in UCI.
func (p *Position) SAN(m Move) string {
	next, err := p.Play(m)
	if err != nil {
		return m.String()
	}
	return p.bareSAN(m) + next.checkMark()
}

// checkMark ends the move that led to p.
func (p *Position) checkMark() string {
	switch {
	case !p.InCheck():
		return ""
	case len(p.legal()) == 0:
		return "#"
	}
	return "+"
}

func (p *Position) bareSAN(m Move) string {
	if c, ok := p.castlingOf(m); ok {
		if c.rook > c.king {
			return "O-O"
		}
		return "O-O-O"
	}
	_, captures := p.Victim(m)
	text := ""
	if kind := p.board[m.From].Kind(); kind != Pawn {
		text = string(rune(kind.Of(White))) + p.origin(m)
	} else if captures {
		text = m.From.String()[:1]
	}
	if captures {
		text += "x"
	}
	text += m.To.String()
	if m.Promotion != 0 {
		text += "=" + string(rune(m.Promotion.Of(White)))
	}
	return text
}

// origin is as much of m.From as tells its piece from like ones that could go to m.To.
func (p *Position) origin(m Move) string {
	var rivals, sameFile, sameRank bool
	for _, other := range p.legal() {
		if other.To == m.To && other.From != m.From && p.board[other.From] == p.board[m.From] {
			rivals = true
			sameFile = sameFile || other.From.File() == m.From.File()
			sameRank = sameRank || other.From.Rank() == m.From.Rank()
		}
	}
	switch name := m.From.String(); {
	case !rivals:
		return ""
	case !sameFile:
		return name[:1]
	case !sameRank:
		return name[1:]
	default:
		return name
	}
}

// maxTypedMove leaves room for a move number, marks and spaces.
const maxTypedMove = 64

var (
	typedNoise = regexp.MustCompile(`^\s*\d+\s*[.…]+|(?i:e\.?p\.?)\s*[+#!?]*\s*$|[\s\p{Z}\p{Cf}\p{Pd}xX×:=+#!?()]`)
	figurines  = strings.NewReplacer("♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "", "♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "")
	typedMove  = regexp.MustCompile(`^([a-h]?)([1-8]?)([a-h][1-8])([qrbn]?)$`)
)

// ParseMove reads a legal move as people type it: e2e4, Nf3, nf3, Ng1-f3, 0-0,
// e8Q, or e1h1 for castling. A promotion that names no piece makes a queen.
func (p *Position) ParseMove(typed string) (Move, error) {
	if len(typed) > maxTypedMove {
		return Move{}, fmt.Errorf("%s is too long to be a move", quoted(typed))
	}
	text := typedNoise.ReplaceAllString(figurines.Replace(typed), "")
	if text == "" {
		return Move{}, errors.New("type a move, such as e4, Nf3 or e2e4")
	}
	found, understood := p.matching(text)
	shown := quoted(strings.TrimSpace(typed))
	switch {
	case !understood:
		return Move{}, fmt.Errorf("%s is not a move: type one such as e4, Nf3 or e2e4", shown)
	case len(found) == 0 && p.InCheck():
		return Move{}, fmt.Errorf("%s is not a legal move: %s is in check", shown, p.turn)
	case len(found) == 0:
		return Move{}, fmt.Errorf("%s is not a legal move for %s", shown, p.turn)
	case len(found) > 1:
		names := make([]string, len(found))
		for i, m := range found {
			names[i] = p.SAN(m)
		}
		slices.Sort(names)
		return Move{}, fmt.Errorf("%s could be %s", shown, strings.Join(names, " or "))
	}
	return found[0], nil
}

// matching lists the legal moves that text, free of punctuation, could mean.
func (p *Position) matching(text string) (found []Move, understood bool) {
	lower := strings.ToLower(text)
	if o := strings.ReplaceAll(lower, "0", "o"); o == "oo" || o == "ooo" {
		for _, c := range p.castlings() {
			if (c.rook > c.king) == (o == "oo") {
				found = append(found, c.move())
			}
		}
		return found, true
	}
	// A leading b is a bishop or a file: its case says which to try first.
	readings := []bool{false, true}
	if text[0] == 'B' {
		slices.Reverse(readings)
	}
	for _, named := range readings {
		kind, rest := Kind(0), lower
		if named {
			kind, rest = Kind(lower[0]), lower[1:]
		}
		parts := typedMove.FindStringSubmatch(rest)
		if parts == nil || named && kind.String() == "" {
			continue
		}
		understood = true
		if found = p.fitting(kind, parts[1], parts[2], parts[3], parts[4]); len(found) > 0 {
			break
		}
		if text[0] == 'B' && parts[1]+parts[2] == "" {
			break // "Bxc3" is a bishop's move or nothing, never the b-pawn's
		}
	}
	return found, understood
}

func (p *Position) fitting(kind Kind, file, rank, to, promotion string) []Move {
	if kind == 0 && (file == "" || rank == "") {
		kind = Pawn
		if file == "" {
			file = to[:1]
		}
	}
	var found []Move
	for _, m := range p.legal() {
		from := m.From.String()
		c, castles := p.castlingOf(m)
		switch {
		case kind != 0 && p.board[m.From].Kind() != kind,
			!strings.HasPrefix(from, file) || !strings.HasSuffix(from, rank),
			m.To.String() != to && (!castles || c.rook.String() != to || file+rank != from):
		case promotion == "" && (m.Promotion == 0 || m.Promotion == Queen),
			promotion != "" && m.Promotion == Kind(promotion[0]):
			found = append(found, m)
		}
	}
	return found
}
