package avr

import (
	"bufio"
	"os"
	"syscall"
	"testing"
	"time"
)

// open returns a function that sends some text and reads a line.
func open(t *testing.T, u *Uno) func(text string) (string, error) {
	port, err := os.OpenFile(u.Port, os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = port.Close() })
	_ = port.SetDeadline(time.Now().Add(time.Minute))
	lines := bufio.NewReader(port)
	exchange := func(text string) (string, error) {
		_, _ = port.WriteString(text)
		return lines.ReadString('\n')
	}
	if banner, err := exchange(""); banner != "READY ChessBot-V1 r9 koi 1 A\r\n" {
		t.Fatalf("got %q, %v", banner, err)
	}
	return exchange
}

func TestOpeningThePortResetsTheChipButMovesNothing(t *testing.T) {
	u := Start(t, Options{})
	if _, err := open(t, u)("MM -3 1\n"); err != nil {
		t.Fatal(err)
	}
	exchange := open(t, u)
	if reply, err := exchange("POS\n"); reply != "OK POS 0.0 0.0\r\n" {
		t.Errorf("got %q, %v", reply, err)
	}
	if s := u.State(); s.Resets != 2 || s.X != -3 || s.Y != 1 || s.Steps != [2]int{-20, -40} {
		t.Errorf("got %+v", s)
	}
	u.Unplug()
	if reply, err := exchange("PING\n"); err == nil || os.IsTimeout(err) {
		t.Errorf("unplugged, got %q, %v", reply, err)
	}
}

func TestInRealTimeASilentHostTripsTheWatchdog(t *testing.T) {
	u := Start(t, Options{Speed: RealTime})
	if reply, err := open(t, u)("\x05MM -100 100\n"); reply != "ERR watchdog\r\n" {
		t.Errorf("got %q, %v", reply, err)
	}
	if s := u.State(); s.Heartbeat.WallMicros == 0 || s.LastStep.WallMicros == 0 {
		t.Errorf("got %+v", s)
	}
}
