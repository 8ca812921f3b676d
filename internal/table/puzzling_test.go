package table

import (
	"fmt"
	"testing"
	"time"

	"koi/game"
	"koi/game/puzzle"
	"koi/internal/store"
	"koi/internal/testkit/gametest"
	"koi/internal/tracker"
)

// ladder is a mate in two, with two ways to give it.
const ladder, ladderSolution = "7k/8/8/8/8/8/R7/1R2K2b w", "Ra7 Kg8 Rb8#"

// poses hands out a puzzle, and sets it up.
func (s sitting) poses(id string, rating int, fen, solution string) {
	s.t.Helper()
	p := puzzle.Puzzle{ID: id, Rating: rating, Position: gametest.Position(s.t, fen)}
	for _, ply := range gametest.Play(s.t, game.New(p.Position), solution).Plies() {
		p.Solution = append(p.Solution, ply.Move)
	}
	s.with(func() { s.puzzle = p })
	s.ok(s.table.NextPuzzle(s.t.Context(), nil))
	s.phase(SettingUp)
	s.refused(s.types(p.Solution[0].String()), "set the puzzle up")
	s.matches()
	s.phase(Solving)
}

func (s sitting) phase(want Phase) {
	s.t.Helper()
	s.same(string(s.now().Puzzle.Phase), string(want))
}

// stands checks the result, and the standing on the page and in the store.
func (s sitting) stands(result store.Result, score float64, before puzzle.Rating, streak int) puzzle.Rating {
	s.t.Helper()
	now, want := s.now(), before
	if score >= 0 {
		want = before.After(now.Attempt.Puzzle.Rating, score)
	}
	stored, err := s.Profile()
	s.ok(err)
	s.same(fmt.Sprint(now.Attempt.Result, now.Home.Profile.Rating, now.Home.Profile.Streak, stored), fmt.Sprint(result, want, streak, now.Home.Profile))
	return want
}

const unrated = -1

func (s sitting) climbs() {
	s.sees(0, "Ra7")
	s.want("Ra7", tracker.ThisMove)
	s.sees(0, "Kg8 Rb8")
	s.phase(Done)
}

func TestWhatEachResultDoesToTheRating(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		s.poses("a", 1400, ladder, ladderSolution)
		s.refused(s.undo(), "not possible in a puzzle")
		s.climbs()
		rating := s.stands(store.Solved, 1, puzzle.NewRating(), 1)

		s.poses("a", 1400, ladder, ladderSolution)
		s.climbs()
		s.stands(store.Solved, unrated, rating, 2)
		s.poses("own", 0, ladder, ladderSolution)
		s.climbs()
		s.stands(store.Solved, unrated, rating, 3)

		s.poses("skipped", 1400, ladder, ladderSolution)
		s.poses("b", 1400, ladder, ladderSolution)
		s.ok(s.table.Hint(s.here()))
		s.same(s.now().Puzzle.Hint.String(), "a2")
		s = s.restarted()
		s.climbs()
		rating = s.stands(store.Hinted, 0.5, rating, 3)

		s.poses("c", 1400, ladder, ladderSolution)
		s.ok(s.table.ShowSolution(s.here()))
		for _, move := range []string{"Ra7", "Kg8", "Rb8"} {
			s.phase(Showing)
			s.waits(ForCarry)
			s.sees(0, move)
		}
		s.phase(Done)
		s.stands(store.Failed, 0, rating, 0)

		s.ok(s.table.NewGame(s.t.Context(), Challenge{}))
		history, err := s.PastAttempts(1)
		s.ok(err)
		s.same(fmt.Sprintln(len(history), history[2].Result, history[2].Change, s.now().Home.Profile.BestStreak, s.now().Home.Profile.Streak), "6 skipped 0 3 0\n")
	})
}

func TestAWrongMoveIsTakenBackAndFailsOnce(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		s.poses("a", 1400, "7k/8/8/8/8/8/R5p1/1R2K3 w", "Ra7 Kg8 Rb8#")
		for range 2 {
			s.sees(0, "Rxg2")
			s.phase(PuttingBack)
			s.same(s.now().Puzzle.Wrong+" "+spoken(s.now().Steps), "Rxg2 Move the white rook from g2 to a2. Put a black pawn on g2.")
			s.matches()
		}
		s.climbs()
		s.stands(store.Failed, 0, puzzle.NewRating(), 0)
	})
}

func TestAnyMateSolves(t *testing.T) {
	for _, mate := range []string{"Qb2", "Na3", "Nd2"} {
		sit(t, "", game.NoColor, func(s sitting) {
			p := puzzle.Puzzle{ID: "a", Position: gametest.Position(t, "6k1/pp3ppp/4bq2/2p5/2n1P3/1PP2P2/P3BQ1P/2K4R b - - 0 27")}
			for _, ply := range gametest.Play(t, game.New(p.Position), "Qxc3 Kb1 Qb2").Plies() {
				p.Solution = append(p.Solution, ply.Move)
			}
			s.with(func() { s.puzzle = p })
			s.ok(s.table.NextPuzzle(s.t.Context(), &store.Filter{Side: game.Black}))
			s.matches()
			s.sees(0, "Qxc3")
			s.sees(0, "Kb1")
			s.sees(0, mate)
			s.same(string(s.now().Attempt.Result), "solved")
		})
	}
}

func TestAPuzzleWaitsToHearWhatThePawnBecame(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		s.poses("a", 1400, "8/2q1P1k1/8/8/8/8/P7/K7 w", "e8=N+ Kg6 Nxc7")
		s.sees(0, "e8=Q")
		time.Sleep(time.Minute)
		s.waits(ForPromotion)
		ctx, here := s.here()
		s.ok(s.table.Promote(ctx, here, game.Knight))
		s.want("e8=N+", tracker.ThisMove)
	})
}

func TestAPuzzleIsChosenForTheSeatTheBoardAndTheProfile(t *testing.T) {
	sit(t, "", game.NoColor, func(s sitting) {
		ctx := s.t.Context()
		s.poses("a", 1400, ladder, ladderSolution)
		s.ok(s.table.NewProfile(ctx, "Ann"))
		s.climbs()
		rating := s.stands(store.Solved, 1, puzzle.NewRating(), 1)

		s.begins(Challenge{Mode: store.Remote, Side: game.Black})
		s.refused(s.table.NextPuzzle(ctx, &store.Filter{MinRating: 2000, MaxRating: 1000}), "above the highest")
		s.with(func() { s.puzzle = s.puzzle.Mirrored() })
		s.ok(s.table.NextPuzzle(ctx, &store.Filter{Nearest: true, Theme: "fork"}))
		s = s.restarted()
		s.ok(s.table.NextPuzzle(ctx, nil))
		q := s.query
		s.same(fmt.Sprintln(q.Side, q.Theme, q.Around, q.Seen, *q.Near), fmt.Sprintln("black fork", int(rating.Value), "map[a:true]", s.puzzle.Position.Board()))

		s.ok(s.table.RenameProfile(ctx, "Anne"))
		s.refused(s.table.DeleteProfile(ctx, "anne"), "in use")
		s.ok(s.table.UseProfile(ctx, "player"))
		s.same(fmt.Sprint(s.now().Home.Profile.Rating, s.now().Attempt.Rated), fmt.Sprint(puzzle.NewRating(), true))
		s.ok(s.table.DeleteProfile(ctx, "anne"))
		s.same(fmt.Sprint(s.restarted().now().Home.Profiles), "[Player]")
	})
}
