package main

import (
	"errors"
	"fmt"
	"log"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"
	"syscall"

	"github.com/skip2/go-qrcode"
	"golang.org/x/term"
)

func listen(address string) (net.Listener, error) {
	if _, err := strconv.ParseUint(address, 10, 16); err == nil {
		address = ":" + address
	}
	listener, err := net.Listen("tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is already in use: stop the program that has it, or choose another port with --listen", address)
	} else if err != nil {
		return nil, fmt.Errorf("--listen %s: %w", address, err)
	}
	return listener, nil
}

// showLink logs the address. The link holds the token, so only a terminal gets that.
func showLink(address *net.TCPAddr, token string) {
	address = reachable(address)
	log.Printf("listening on http://%s", address)
	link := fmt.Sprintf("http://%s/#token=%s", address, url.QueryEscape(token))
	for _, terminal := range []*os.File{os.Stderr, os.Stdout} {
		if term.IsTerminal(int(terminal.Fd())) {
			_, _ = fmt.Fprintf(terminal, "\n%s\nScan the code, or open\n\n  %s\n\nWhoever has this link owns the board.\n\n", qrCode(link), link)
			return
		}
	}
	log.Print("the owner's link is shown only on a terminal: run koi in one, or set KOI_OWNER_TOKEN and add /#token=TOKEN to the address")
}

// qrCode draws white on black whatever the terminal's colours, since an inverted code does not scan.
func qrCode(link string) string {
	code, err := qrcode.New(link, qrcode.Low)
	if err != nil {
		return "" // the token is too long for a code; the link still works
	}
	var text strings.Builder
	for line := range strings.Lines(code.ToSmallString(false)) {
		text.WriteString("  \x1b[97;40m" + strings.TrimSuffix(line, "\n") + "\x1b[0m\n")
	}
	return text.String()
}
