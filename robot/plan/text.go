package plan

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"koi/game"
	"koi/robot"
)

// longestText is more than a panel with a word for every place.
const longestText = 2048

// String is the panel's text.
func (p Panel) String() string {
	words := []string{p.Board().String()}
	for place := range robot.Place(robot.Places) {
		if word := p.word(place); word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// word is what the board's roles do not say of a place, if anything.
func (p *Panel) word(place robot.Place) string {
	c, name := p.cells[place], place.String()
	if !c.taken() || !isSlot(place) && c == plain(c.role) {
		return ""
	}
	if n, ok := place.Slot(); ok {
		name = fmt.Sprint("s", n)
	}
	word := name + ":?"
	if !c.unknown {
		word = fmt.Sprintf("%s:%c", name, c.piece)
	}
	if c.offCentre() {
		word += fmt.Sprintf("@%d,%d", c.file, c.rank)
	}
	if c.nudged {
		word += "!"
	}
	return word
}

// MarshalText writes the roles as a FEN's first field, then a word for each place of which there is more to say:
// "e8:P" for a pawn that stands in, "s3:q" and "s4:?" for a known and an unknown slot, with "@20,-5" added for
// an offset in hundredths of a square and "!" if the robot has centred that piece already.
func (p Panel) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads what MarshalText writes. On an error the panel is as it was.
func (p *Panel) UnmarshalText(text []byte) error {
	if len(text) > longestText {
		return fmt.Errorf("a panel's text is at most %d bytes", longestText)
	}
	placement, rest, _ := strings.Cut(strings.TrimSpace(string(text)), " ")
	board, err := game.ParseBoard(placement)
	if err != nil {
		return fmt.Errorf("a panel starts with its board: %w", err)
	}
	read := Panel{}.Showing(board)
	var named [robot.Places]bool
	for _, word := range strings.Fields(rest) {
		place, ok := read.readWord(word)
		if !ok {
			return fmt.Errorf("the panel's %.20q does not fit its board, or is not like e8:P, s3:q, s4:? or e4:P@20,-5", word)
		}
		if named[place] {
			return fmt.Errorf("the panel names %s twice", place)
		}
		named[place] = true
	}
	*p = read
	return nil
}

var wordForm = regexp.MustCompile(`^(?:([a-h][1-8])|s(\d\d?)):([` + allPieces + `?])(?:@(-?\d\d?),(-?\d\d?))?(!?)$`)

func (p *Panel) readWord(word string) (robot.Place, bool) {
	parts := wordForm.FindStringSubmatch(word)
	if parts == nil {
		return 0, false
	}
	number := func(part int) float64 {
		n, _ := strconv.Atoi(parts[part]) // digits, or nothing for 0
		return float64(n)
	}
	piece := game.Piece(parts[3][0])
	var place robot.Place
	switch square, err := game.ParseSquare(parts[1]); {
	case err == nil:
		if place = robot.Place(square); piece == pawnFor(p.cells[place].role) {
			*p = p.WithStandIn(square)
		}
	case number(2) < robot.Slots:
		place = robot.Slot(int(number(2)))
		*p = p.WithUnknown(place).With(place, piece)
	default:
		return 0, false
	}
	centre := centres[place]
	*p = p.Seen(place, robot.Spot{File: centre.File + number(4)/hundredths, Rank: centre.Rank + number(5)/hundredths})
	p.cells[place].nudged = parts[6] != "" && !p.cells[place].unknown
	// Whatever could not be so was left out above, and then the word comes back differently.
	return place, p.word(place) == word
}
