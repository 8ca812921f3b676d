package route

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"koi/robot"
)

var wholeRing = Box{robot.Spot{File: -1, Rank: -1}, robot.Spot{File: 8, Rank: 8}}

// scatter fills about half the places, a share of them off centre, and leaves two to go between.
func scatter(r *rand.Rand, offShare float64) (f *Field, pieces []robot.Spot, from, to robot.Spot) {
	f = &Field{Room: wholeRing, LegCost: 0.048}
	order := r.Perm(robot.Places)
	for _, p := range order[2:50] {
		centre := robot.Place(p).Spot()
		at := centre
		if r.Float64() < offShare {
			at = robot.Spot{File: at.File + r.Float64() - half, Rank: at.Rank + r.Float64() - half}
		}
		f.Add(centre, at)
		pieces = append(pieces, at)
	}
	return f, pieces, robot.Place(order[0]).Spot(), robot.Place(order[1]).Spot()
}

func open(pieces []robot.Spot, a, b robot.Spot) bool {
	return !slices.ContainsFunc(pieces, func(p robot.Spot) bool { return Grazes(a, b, p) })
}

// flood is the length of the shortest way from node to neighbouring node, found with no cleverness.
func flood(pieces []robot.Spot, from, to robot.Spot) float64 {
	lengths := map[robot.Spot]float64{from: 0}
	for queue := []robot.Spot{from}; len(queue) > 0; queue = queue[1:] {
		for i := range 9 {
			a := queue[0]
			b := robot.Spot{File: a.File + half*float64(i%3-1), Rank: a.Rank + half*float64(i/3-1)}
			if known, ok := lengths[b]; (!ok || lengths[a]+Length(a, b) < known) && wholeRing.Holds(b) && open(pieces, a, b) {
				lengths[b] = lengths[a] + Length(a, b)
				queue = append(queue, b)
			}
		}
	}
	if length, ok := lengths[to]; ok {
		return length
	}
	return math.Inf(1)
}

func TestARouteIsClearAndNoneOnTheLatticeIsShorter(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	walledIn, detours := 0, 0
	for i := range 300 {
		offShare := float64(i%3) / 2
		f, pieces, from, to := scatter(r, offShare)
		path, shortest := f.Find(from, to), flood(pieces, from, to)
		if path == nil {
			if walledIn++; !math.IsInf(shortest, 1) || offShare == 0 {
				t.Fatalf("case %d: no route, though one is %v long", i, shortest)
			}
			continue
		}
		var length float64
		for k := 1; k < len(path); k++ {
			if length += Length(path[k-1], path[k]); !open(pieces, path[k-1], path[k]) || !wholeRing.Holds(path[k]) {
				t.Fatalf("case %d: leg %d of %v is not clear", i, k, path)
			}
		}
		if path[0] != from || path[len(path)-1] != to || length > shortest {
			t.Fatalf("case %d: %v is %v long, against %v", i, path, length, shortest)
		}
		if length > Length(from, to)+1 {
			detours++
		}
	}
	if walledIn == 0 || detours == 0 {
		t.Errorf("the cases are too easy: %d walled in, %d detours", walledIn, detours)
	}
}

func TestExactlyHalfASquareIsAllowed(t *testing.T) {
	a, b := robot.Spot{}, robot.Spot{File: 2}
	for piece, want := range map[robot.Spot]bool{
		{File: 1, Rank: 0.5}: false, {File: 1, Rank: 0.499}: true, {File: 2.5}: false, {File: 2.499}: true, {File: -0.3, Rank: 0.4}: false,
	} {
		if Grazes(a, b, piece) != want {
			t.Errorf("a piece at %v: want %v", piece, want)
		}
	}
}
