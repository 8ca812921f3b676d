package stream

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/rtp"
	"github.com/pion/stun/v4"
	"github.com/pion/webrtc/v4"

	"koi/internal/testkit/coturn"
	"koi/internal/testkit/daemon"
)

func testPort(t *testing.T) *Port {
	t.Helper()
	free, err := daemon.FreeAddresses(1)
	check(t, err)
	listener, err := net.Listen("tcp", free[0])
	check(t, err)
	port, err := OpenPort(listener)
	check(t, err)
	closeAtEnd(t, port)
	return port
}

func reachableHub(t *testing.T, cfg HubConfig) *Hub {
	t.Helper()
	capture := liveCapture()
	closeAtEnd(t, capture)
	hub, err := NewHub(capture, cfg)
	check(t, err)
	closeAtEnd(t, hub)
	return hub
}

// farClient asks for video and a data channel, by one network of loopback.
func farClient(t *testing.T, network webrtc.NetworkType, config webrtc.Configuration) *client {
	t.Helper()
	var settings webrtc.SettingEngine
	useAddresses(&settings, true)
	settings.SetRemoteIPFilter(net.IP.IsLoopback)
	settings.SetNetworkTypes([]webrtc.NetworkType{network})
	settings.SetSrflxAcceptanceMinWait(0)
	settings.SetRelayAcceptanceMinWait(0)
	conn, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(config)
	check(t, err)
	closeAtEnd(t, conn)
	c := &client{t: t, conn: conn, opened: make(chan struct{}), packets: make(chan *rtp.Packet, 1<<14)}
	_, err = conn.AddTransceiverFromKind(webrtc.RTPCodecTypeVideo, webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionRecvonly})
	check(t, err)
	conn.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		for packet, _, err := track.ReadRTP(); err == nil; packet, _, err = track.ReadRTP() {
			select {
			case c.packets <- packet:
			default:
			}
		}
	})
	return c
}

var candidateLine = regexp.MustCompile(`a=candidate:\S+ 1 (\w+) \d+ (\S+) (\d+) typ (\w+)`)

// candidates are each like "udp 127.0.0.1:8000 host".
func candidates(description string) (found []string) {
	for _, m := range candidateLine.FindAllStringSubmatch(description, -1) {
		found = append(found, fmt.Sprintf("%s %s:%s %s", m[1], m[2], m[3], m[4]))
	}
	slices.Sort(found)
	return found
}

func onlyCandidates(description, having string) string {
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(description)), func(line string) bool {
		return strings.HasPrefix(line, "a=candidate:") && !strings.Contains(line, having)
	})
	return strings.Join(lines, "")
}

// travel joins by the answer's candidates that have some text, and checks video and data. It returns the far end.
func (c *client) travel(h *Hub, offerHaving, answerHaving string) *webrtc.ICECandidate {
	c.t.Helper()
	var err error
	c.data, err = c.conn.CreateDataChannel("table", nil)
	check(c.t, err)
	heard := make(chan string, 1)
	c.data.OnMessage(func(m webrtc.DataChannelMessage) { heard <- string(m.Data) })
	greet := func(channel *Channel) { _ = channel.Send(context.Background(), []byte("e4")) }
	c.id, c.answer, err = h.Join(testContext(c.t), onlyCandidates(c.offer(), offerHaving), Visitor{OnChannel: greet})
	check(c.t, err)
	check(c.t, c.conn.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: onlyCandidates(c.answer, answerHaving)}))
	if message := receive(c.t, heard); message != "e4" || !isKeyframe(c.frame().data) {
		c.t.Errorf("heard %q, or the video began with no keyframe", message)
	}
	pair, err := c.conn.SCTP().Transport().ICETransport().GetSelectedCandidatePair()
	check(c.t, err)
	return pair.Remote
}

func TestReachOnePortServesUDPAndTCP(t *testing.T) {
	port := testPort(t)
	hub := reachableHub(t, HubConfig{Port: port})
	silent, err := net.Dial("tcp", port.address.String())
	check(t, err)
	closeAtEnd(t, silent)
	for _, network := range []webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeTCP4, webrtc.NetworkTypeUDP4} {
		c := farClient(t, network, webrtc.Configuration{})
		if far := c.travel(hub, "", ""); far.Protocol.String() != network.Protocol() || far.Port != port.address.Port() {
			t.Errorf("by %v, connected to %v", network, far)
		}
		want := []string{fmt.Sprintf("tcp %v host", port.address), fmt.Sprintf("udp %v host", port.address)}
		if got := candidates(c.answer); !slices.Equal(got, want) {
			t.Errorf("candidates: %q", got)
		}
	}
}

func TestReachTakenUDPPort(t *testing.T) {
	free, err := daemon.FreeAddresses(1)
	check(t, err)
	taken, err := net.ListenPacket("udp", free[0])
	check(t, err)
	closeAtEnd(t, taken)
	listener, err := net.Listen("tcp", free[0])
	check(t, err)
	closeAtEnd(t, listener)
	if _, err := OpenPort(listener); !errors.Is(err, syscall.EADDRINUSE) {
		t.Errorf("got %v", err)
	}
}

func TestReachStalledTCPPeerLosesPacketsAndBlocksNobody(t *testing.T) {
	port := testPort(t)
	hub := reachableHub(t, HubConfig{Port: port})
	toStalled, err := port.tcp.GetConnByUfrag("stalled", false, net.IPv4(127, 0, 0, 1))
	check(t, err)
	closeAtEnd(t, toStalled)
	stalled, err := net.Dial("tcp", port.address.String())
	check(t, err)
	closeAtEnd(t, stalled)
	request := stun.MustBuild(stun.TransactionID, stun.BindingRequest, stun.NewUsername("stalled:peer")).Raw
	_, err = stalled.Write(append([]byte{0, byte(len(request))}, request...))
	check(t, err)
	packet := make([]byte, 1200)
	_, address, err := toStalled.ReadFrom(packet)
	check(t, err)

	lost := make(chan int)
	go func() {
		n := 0
		for range 10_000 { // 12 MB, which is more than the kernel takes.
			if _, err := toStalled.WriteTo(packet, address); err != nil {
				n++
			}
		}
		lost <- n
	}()
	if n := receive(t, lost); n == 0 {
		t.Error("the queue has no bound")
	}
	farClient(t, webrtc.NetworkTypeTCP4, webrtc.Configuration{}).travel(hub, "", "")
}

func TestReachFollowsTheMachinesAddresses(t *testing.T) {
	port := testPort(t)
	hub := reachableHub(t, HubConfig{Port: port})
	for _, address := range []string{"127.0.0.2", "127.0.0.3"} {
		port.udp.mu.Lock()
		port.udp.addresses = func() []netip.Addr { return []netip.Addr{netip.MustParseAddr(address)} }
		port.udp.mu.Unlock()
		if far := farClient(t, webrtc.NetworkTypeUDP4, webrtc.Configuration{}).travel(hub, "", ""); far.Address != address {
			t.Errorf("connected to %v, not %s", far, address)
		}
	}
	freed, err := net.ListenPacket("udp", fmt.Sprintf("127.0.0.2:%d", port.address.Port()))
	check(t, err)
	closeAtEnd(t, freed)
}

// forward is a router with one client, and returns its outside address.
func forward(t *testing.T, inside netip.AddrPort) netip.AddrPort {
	router, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 2)})
	check(t, err)
	closeAtEnd(t, router)
	go func() {
		var outside netip.AddrPort
		for packet := make([]byte, 1500); ; {
			n, from, err := router.ReadFromUDPAddrPort(packet)
			if err != nil {
				return
			}
			to := outside
			if from != inside {
				outside, to = from, inside
			}
			_, _ = router.WriteToUDPAddrPort(packet[:n], to)
		}
	}()
	return router.LocalAddr().(*net.UDPAddr).AddrPort()
}

func TestReachPublicAddress(t *testing.T) {
	port := testPort(t)
	public := forward(t, port.address)
	hub := reachableHub(t, HubConfig{Port: port, PublicHost: public.Addr().String(), PublicPort: public.Port()})
	c := farClient(t, webrtc.NetworkTypeUDP4, webrtc.Configuration{})
	if far := c.travel(hub, "none", "127.0.0.2"); far.Port != public.Port() {
		t.Errorf("connected to %v", far)
	}
	want := fmt.Sprintf("[tcp %v host tcp %v host udp %[1]v host udp %[2]v host]", port.address, public)
	if got := fmt.Sprint(candidates(c.answer)); got != want {
		t.Errorf("candidates: %s", got)
	}
}

func TestReachPublicNameIsLookedUpAgain(t *testing.T) {
	replies := make(chan string)
	p := &publicAddress{port: 9, lookUp: func(ctx context.Context, _, _ string) ([]netip.Addr, error) {
		select {
		case reply := <-replies:
			address, err := netip.ParseAddr(reply)
			return []netip.Addr{address}, err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}}
	go p.follow(t.Context())
	for _, step := range [][2]string{{"down", "[]"}, {"127.0.0.2", "127.0.0.2:9"}, {"down", "127.0.0.2:9"}, {"127.0.0.3", "127.0.0.3:9"}} {
		replies <- step[0]
		replies <- step[0] // The first has been dealt with.
		if got := fmt.Sprint(candidates(p.announce("a=candidate:\r\n"))); !strings.Contains(got, step[1]) {
			t.Errorf("after %s: %s", step[0], got)
		}
	}
}

func TestReachThroughCoturn(t *testing.T) {
	server := coturn.Start(t)
	config := func(url string) ICEConfig { return ICEConfig{URLs: []string{url}, Secret: server.Secret} }
	relayOnly := func(servers []ICEServer) *client {
		c := configuration(servers)
		c.ICETransportPolicy = webrtc.ICETransportPolicyRelay
		return farClient(t, webrtc.NetworkTypeUDP4, c)
	}
	turn := config("turn:" + server.Address)

	relayOnly(turn.Servers()).travel(reachableHub(t, HubConfig{Port: testPort(t)}), "", "")

	// As behind carrier-grade NAT, koi's own addresses are of no use.
	for _, own := range []ICEConfig{turn, config("turn:" + server.Address + "?transport=tcp")} {
		hub := reachableHub(t, HubConfig{Port: testPort(t), ICE: own})
		hub.reach.patience, hub.settings = time.Minute, withoutHostCandidates(hub.settings)
		relayOnly(turn.Servers()).travel(hub, "", "typ relay")
	}

	hub := reachableHub(t, HubConfig{Port: testPort(t), ICE: config("stun:" + server.Address)})
	hub.reach.patience = time.Minute
	farClient(t, webrtc.NetworkTypeUDP4, webrtc.Configuration{}).travel(hub, "none", "typ srflx")

	wrong := ICEConfig{URLs: turn.URLs, Secret: "another"}
	for name, servers := range map[string][]ICEServer{"expired": turn.serversUntil(time.Now().Add(-time.Minute)), "forged": wrong.Servers()} {
		if got := candidates(relayOnly(servers).offer()); got != nil {
			t.Errorf("%s credentials got %q", name, got)
		}
	}
}

// withoutHostCandidates makes the Port useless, as neither of its muxes has an address.
func withoutHostCandidates(settings webrtc.SettingEngine) webrtc.SettingEngine {
	settings.SetICEUDPMux(ice.NewMultiUDPMuxDefault())
	settings.SetICETCPMux(nil)
	return settings
}

func TestReachSilentServersDoNotStopAJoin(t *testing.T) {
	silent, err := net.ListenPacket("udp", "127.0.0.1:0")
	check(t, err)
	closeAtEnd(t, silent)
	var asked atomic.Bool
	go func() {
		_, _, err := silent.ReadFrom(make([]byte, 1500))
		asked.Store(err == nil)
	}()
	address := silent.LocalAddr().String()
	hub := reachableHub(t, HubConfig{Port: testPort(t), ICE: ICEConfig{URLs: []string{"stun:" + address, "turn:" + address}, Secret: "s"}})
	hub.reach.patience = gatherHaste
	farClient(t, webrtc.NetworkTypeUDP4, webrtc.Configuration{}).travel(hub, "", "")
	eventually(t, "the server is asked", asked.Load)
	if !hub.reach.silent.Load() {
		t.Error("the next join would wait as long")
	}
}

func TestReachICEConfig(t *testing.T) {
	for url, problem := range map[string]string{
		"example.org": "is not like", "stun://example.org": "is not like", "stuns:example.org": "is not like", "stun:example.org:99999": "is not like",
		"turn:example.org": "needs a shared secret", "turn:me:hunter2@example.org": "cannot hold",
	} {
		err := ICEConfig{URLs: []string{url}}.Check()
		if wantProblem(t, err, problem); strings.Contains(err.Error(), "hunter2") {
			t.Error(err)
		}
	}
	static := ICEConfig{URLs: []string{"stun:[::1]:3478", "turns:example.org:443?transport=tcp"}, Username: "me", Password: "pw"}
	check(t, static.Check())
	if got := fmt.Sprint(static.Servers()); got != "[{[stun:[::1]:3478]  } {[turns:example.org:443?transport=tcp] me pw}]" {
		t.Error(got)
	}
}
