package uno

import (
	"bufio"
	"io"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"koi/robot"
)

// terminal is a host that checks nothing.
type terminal struct {
	t     *testing.T
	port  io.ReadWriteCloser
	lines *bufio.Reader
}

func attach(t *testing.T, port io.ReadWriteCloser, err error) terminal {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = port.Close() })
	return terminal{t, port, bufio.NewReader(port)}
}

func boot(t *testing.T, o Options) (*Uno, terminal) {
	u := New(o)
	t.Cleanup(u.Close)
	port, err := u.Dial()
	host := attach(t, port, err)
	host.read()
	return u, host
}

func (h terminal) send(text string) {
	if _, err := io.WriteString(h.port, text); err != nil {
		h.t.Fatal(err)
	}
}

func (h terminal) read() string {
	line, err := h.lines.ReadString('\n')
	if err != nil {
		h.t.Fatal(err)
	}
	return strings.TrimSuffix(line, "\r\n")
}

func (h terminal) expect(sent, want string) {
	h.t.Helper()
	h.send(sent)
	if got := h.read(); got != want {
		h.t.Fatalf("%q gets %q; want %q", sent, got, want)
	}
}

func TestOnlyStockFirmwareCastlesOverTheKing(t *testing.T) {
	for model, want := range map[Model]float64{R8: 0, R9: 0, KoiA: 25} {
		synctest.Test(t, func(t *testing.T) {
			nearest, g1 := math.Inf(1), robot.V2().At(robot.Spot{File: 6})
			_, host := boot(t, Options{Model: model, Observe: func(s State) {
				if s.Duty > 0 {
					nearest = min(nearest, math.Hypot(float64(s.At.X-g1.X), float64(s.At.Y-g1.Y)))
				}
			}})
			if host.expect("KNIGHT h1f1\n", "OK KNIGHT h1f1"); math.Abs(nearest-want) > 1 {
				t.Errorf("%s passes %.1f mm from g1", model, nearest)
			}
		})
	}
}

func TestStockFirmwareBlocksAndForgets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u, host := boot(t, Options{Model: R7})
		host.expect("GRID 100\n", "ERR unknown GRID")
		host.expect("KICK\n", "ERR unknown KICK")
		began := time.Now()
		host.expect("MM -100 100\n!\n", "OK MM -100.0 100.0")
		if took := time.Since(began); (took - 5060*time.Millisecond).Abs() > time.Millisecond {
			t.Errorf("the leg takes %v", took)
		}
		host.expect("", "ERR unknown !")
		u.Reset()
		host.expect("", bootNoise+"READY ChessBot-V1 r7")
		if host.expect("POS\n", "OK POS 0.0 0.0"); u.State().Steps != [2]int{0, -2000} {
			t.Errorf("the carriage is %+v", u.State())
		}
	})
}

func TestTheCoilLimitCountsSimulatedTime(t *testing.T) {
	u, host := boot(t, Options{Speed: Instant})
	host.expect("SPEED 1\n", "OK SPEED 1.0")
	host.expect("MAG 1\n", "OK MAG 1")
	if host.expect("MM -100 0\n", "ERR coil limit"); u.State().Duty != 0 || math.Abs(float64(u.State().At.X+45)) > 0.2 {
		t.Errorf("the machine is %+v", u.State())
	}
}

func TestKoiLatches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u, host := boot(t, Options{})
		host.expect("MAG 1\n", "OK MAG 1")
		time.Sleep(coilLimit + time.Second)
		host.expect("STATE\n", "OK STATE coil")
		host.expect("RESUME\n", "OK RESUME")
		host.expect("\x05MOVE a1a8\n", "ERR watchdog")
		if s := u.State(); s.Duty != 0 || s.At.X < -20 {
			t.Errorf("the machine is %+v", s)
		}
	})
}
