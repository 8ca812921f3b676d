package link

import (
	"errors"
	"math"
	"strings"
	"testing"
)

func TestIdentify(t *testing.T) {
	for banner, want := range map[string]string{
		"READY ChessBot-V1 r7":              "ChessBot-V1 r7",
		"\x00\xfeREADY ChessBot-V1 r9\r\n":  "ChessBot-V1 r9",
		"OK MM -1READY ChessBot-V1 r8":      "ChessBot-V1 r8",
		"READY":                             "chess_gantry",
		"READY ChessBot-V1 r9 koi 1 B":      "koi 1 B",
		"READY ChessBot-V1":                 "",
		"READY ChessBot-V1 r6":              "",
		"READY ChessBot-V1 r10":             "",
		"READY ChessBot-V1 r9 koi 2 A":      "",
		"READY ChessBot-V1 r99999999999999": "",
		"ERR unknown READY":                 "",
		"Grbl 1.1h":                         "",
	} {
		f, err := Identify(banner)
		if f.Name != want || (want == "") != errors.Is(err, ErrFirmware) || err != nil && !strings.Contains(err.Error(), "reflash") {
			t.Errorf("%q is %q, %v; want %q", banner, f.Name, err, want)
		}
	}
}

func TestFits(t *testing.T) {
	for reply, want := range map[string]bool{
		"OK MM -105.0 0.0": true, "OK MM -105 -0.0": true,
		"OK MM -105.1 0.0": false, "OK MM 105.0 0.0": false, "OK MM -105.0": false, "OK MM -105.0 0.0 ": false,
		"OK JOG -105.0 0.0": false, "OK MM -1.05e2 0": false, "OK MM -105.0 NaN": false, "ERR out of range": false, "": false,
	} {
		if _, ok := fits(reply, "OK MM -105 0"); ok != want {
			t.Errorf("%q fits: %v", reply, ok)
		}
	}
}

func TestChecksumIsTheFirmwareManuals(t *testing.T) {
	f := Firmware{dialect: own}
	if got := f.frame("PING") + f.frame("MM -105 100"); got != "PING*E0E7\nMM -105 100*0840\n" {
		t.Errorf("framed as %q", got)
	}
}

func FuzzBanner(f *testing.F) {
	for _, seed := range []string{"READY", "\xf8READY ChessBot-V1 r9", "READY ChessBot-V1 r9 koi 1 A", "ERR unknown READY"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		firmware, err := Identify(line)
		if err != nil && (!printable(strings.Map(func(r rune) rune { return min(r, '~') }, err.Error())) || firmware != Firmware{}) {
			t.Fatalf("%q gives %v, %q", line, firmware, err)
		}
		if _, is := bannerIn(line); err == nil && (!is || firmware.dialect == stock && firmware.revision < oldest) {
			t.Fatalf("%q is taken for %v", line, firmware)
		}
	})
}

func FuzzReply(f *testing.F) {
	for _, seed := range []string{"OK POS -1.5 20.0", "OK POS -1.5 2e1", "ERR stopped", "OK"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		open, ok := fits(reply, "OK POS -1.5 #")
		if ok && (!isReply(reply) || len(open) != 1 || !(math.Abs(open[0]) < 1e5) || !strings.HasPrefix(reply, "OK POS -")) {
			t.Fatalf("%q fits, with %v", reply, open)
		}
		if err := misfit("POS", reply); errors.Is(err, ErrRefused) == errors.Is(err, ErrGarbled) || strings.ContainsAny(err.Error(), "\n\x1b") {
			t.Fatalf("%q gives %q", reply, err)
		}
	})
}
