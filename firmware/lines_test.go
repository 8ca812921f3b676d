package firmware

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"koi/internal/testkit/avr"
)

func checksummed(line string) string {
	var crc uint16
	for _, b := range []byte(line) {
		crc ^= uint16(b) << 8
		for range 8 {
			crc = crc<<1 ^ crc>>15*0x1021
		}
	}
	return fmt.Sprintf("%s*%04X", line, crc)
}

func TestTheShapeOfALine(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	r.write("\n\r\n   \n PING \r\nPOS\r")
	r.hear("OK PONG", "OK POS 0.0 0.0")
	r.want(fmt.Sprintf("%-63s", "PING"), "OK PONG")
	r.want(strings.Repeat("x", 63), "ERR unknown "+strings.Repeat("X", 63))
	r.want(fmt.Sprintf("%-64s", "MM -5 5"), "ERR too long")
	r.want(strings.Repeat(" ", 1024)+"MM -5 5", "ERR too long")
	for _, line := range []string{"MM -5 5\x00", "MM\t-5 5", "MM −5 5", "\xff", "MM -5 5\x7f"} {
		r.want(line, "ERR garbled")
	}
	r.Inject(avr.Text("MM -5 "), avr.Damaged('5'), avr.Text("\nMM -5 5"), avr.Damaged('\n'))
	r.hear("ERR garbled", "ERR garbled")
	r.want("PING", "OK PONG")
	r.still()
}

func TestEveryLineOfAFloodGetsItsReplyInOrder(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	r.Inject(avr.Text("MM -20 20\nPING\nPOL\nGRID\n" + strings.Repeat("HOME\n", 400)))
	r.hear("OK MM -20.0 20.0", "OK PONG", "OK POL 0", "OK GRID 100")
	for range 400 {
		r.hear("ERR overflow")
	}
	r.at(point{-20, 20})
}

func TestOnceAChecksumHasBeenUsedEveryLineNeedsOne(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	// 31C3 is the published check value of CRC-16/XMODEM.
	r.talk(`
		PING*0000 -> ERR checksum
		PING -> OK PONG
		123456789*31c3 -> ERR unknown 123456789
		PING -> ERR checksum
		123456789*031C3 -> ERR checksum
		123456789*31C3 x -> ERR checksum
		123456789* -> ERR checksum`)
	r.want(checksummed("MM -5 5"), "OK MM -5.0 5.0")
	r.Reset()
	r.hearBanner()
	r.want("PING", "OK PONG")
}

// repliesTo sends some bytes, and returns every reply up to that of a PING after them.
func (r *rig) repliesTo(bytes, ping string) (replies []string) {
	r.t.Helper()
	r.Inject(avr.Text(bytes+"\n"), avr.Wait(150*ms), avr.Text(ping+"\n"))
	for reply := r.read(); reply != "OK PONG"; reply = r.read() {
		replies = append(replies, reply)
	}
	return replies
}

func TestNoDamageToOneByteOfAChecksummedLineMovesAnything(t *testing.T) {
	t.Parallel()
	r := ready(t, buildA)
	r.do(checksummed("PING"))
	const move = "MM -105 100"
	line := checksummed(move)
	for i := range len(line) {
		damages := []string{"", "\n", heartbeat, "~"}
		for bit := range 8 {
			// In the checksum's letters that bit is only their case.
			if flipped := string([]byte{line[i] ^ 1<<bit}); i <= len(move) || !strings.EqualFold(flipped, line[i:i+1]) {
				damages = append(damages, flipped)
			}
		}
		for _, damage := range damages {
			bad := line[:i] + damage + line[i+1:]
			replies := r.repliesTo(bad, checksummed("PING"))
			if len(replies) == 0 || strings.Contains(strings.Join(replies, "\n"), "OK") {
				t.Fatalf("%q got %q", bad, replies)
			}
			if damage == "!" {
				r.do(checksummed("RESUME"))
			}
		}
	}
	r.still()
}

func TestGarbageGetsErrorsAndMovesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, r *rig) {
		random := rand.New(rand.NewPCG(3, 3))
		starts := []string{"", "MM -5 5", "MOVE e2e4", "JOG -1 ", "MAG 1", "HOME", "BURY e4 -215 10 "}
		for range 100 {
			// The first byte of junk cannot continue a command, and the rest is any byte but a stop.
			junk := []byte{"#x/\x80\x00"[random.IntN(5)]}
			for range random.IntN(1 << random.IntN(9)) {
				junk = append(junk, byte(random.IntN(128<<random.IntN(2))))
			}
			line := starts[random.IntN(len(starts))] + strings.ReplaceAll(string(junk), "!", "?")
			replies := r.repliesTo(line, "PING")
			for _, reply := range replies {
				if !strings.HasPrefix(reply, "ERR ") {
					t.Fatalf("%q got %q", line, reply)
				}
			}
			if len(replies) == 0 {
				t.Fatalf("%q got no reply", line)
			}
		}
		r.want("STATE", "OK STATE ready")
		r.still()
	})
}

func FuzzALineGetsOneReplyAndMovesOnlyIfItIsOK(f *testing.F) {
	for _, seed := range []string{"MM -1.5 2", "JOG -3 +4.25", "BURY h1 -15 60", "KNIGHT h1g3", "LEG -1 1 40 50", "KICK 1 2", "LIMITS -9 0 0 9", checksummed("GOTO h1")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if strings.ContainsAny(line, "\r\n!~"+heartbeat) || strings.Trim(line, " ") == "" || len(line) > 1000 {
			t.Skip()
		}
		r := connect(t, buildA, point{})
		switch reply := r.say(line); {
		case strings.HasPrefix(reply, "ERR "):
			r.still()
		case !strings.HasPrefix(reply, "OK "):
			t.Fatalf("got %q", reply)
		}
		s := r.State()
		r.want(checksummed("STEPS"), fmt.Sprintf("OK STEPS %d %d", s.Steps[0], s.Steps[1]))
		if s.X < -480 || s.X > 0 || s.Y < 0 || s.Y > 470 || s.Resets != 1 {
			t.Fatalf("got %+v", s)
		}
	})
}
