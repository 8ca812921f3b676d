package main

import (
	"fmt"
	"log"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/skip2/go-qrcode"
	"golang.org/x/term"
)

// showLink logs the address. The link holds the token, so only a terminal gets that.
func showLink(address *net.TCPAddr, secure bool, token string) {
	scheme := "http"
	if secure {
		scheme = "https"
	}
	address = reachable(address)
	log.Printf("listening on %s://%s", scheme, address)
	link := fmt.Sprintf("%s://%s/#token=%s", scheme, address, url.QueryEscape(token))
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
