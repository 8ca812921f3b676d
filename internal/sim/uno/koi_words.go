package uno

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// one is the unit of a number on the wire, of which three decimals count.
const one = 1000

type microns struct{ x, y int }

func (p microns) String() string { return decimal(p.x) + " " + decimal(p.y) }

// divide rounds halves away from zero.
func divide(n, by int) int {
	if n < 0 {
		return -divide(-n, by)
	}
	return (n + by/2) / by
}

func decimal(thousandths int) string {
	return fmt.Sprintf("%.1f", float64(divide(thousandths, one/10))/10)
}

var wireNumber = regexp.MustCompile(`^([-+]?\d{1,5})(?:\.(\d+))?$`)

// numbers reads exactly so many words, in thousandths.
func numbers(words []string, count int) ([]int, bool) {
	values := make([]int, len(words))
	for i, word := range words {
		m := wireNumber.FindStringSubmatch(word)
		if m == nil {
			return nil, false
		}
		values[i], _ = strconv.Atoi(m[1] + (m[2] + "000")[:3])
	}
	return values, len(words) == count
}

func wholes(words []string, count int) ([]int, bool) {
	values, ok := numbers(words, count)
	for i, v := range values {
		values[i], ok = v/one, ok && v%one == 0
	}
	return values, ok
}

// squares reads one word that names so many, each as its file and rank.
func squares(words []string, count int) (named [][2]int, ok bool) {
	word := strings.Join(words, " ")
	for i := range count {
		spot, ok := spotIn(word, 2*i)
		if !ok {
			return nil, false
		}
		named = append(named, [2]int{int(spot.File), int(spot.Rank)})
	}
	return named, len(word) == 2*count
}

func within(n, least, most int) bool { return n >= least && n <= most }
