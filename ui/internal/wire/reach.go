package wire

// SocketPath is the WebSocket that carries the data channel's messages where WebRTC cannot.
const SocketPath = "/api/v1/socket"

// SocketProtocol is the subprotocol to ask for.
const SocketProtocol = "koi"

// SocketBearer, with the token after it in hexadecimal, is offered as a second subprotocol, since a browser can set no header.
const SocketBearer = "bearer."

// SocketPicture is a text that asks for one JPEG, newer than the last. It comes as a binary message.
const SocketPicture = "picture"

// SocketPing is a text that is sent straight back, ahead of any command.
const SocketPing = "ping"

// SocketFull is the close code for a spectator over the viewer cap.
const SocketFull = 1013

// Directions answers GET /api/v1/directions with how this client may connect.
type Directions struct {
	// NowMS is koi's time, in Unix milliseconds.
	NowMS int64 `json:"now_ms"`
	// ICEServers are for the next RTCPeerConnection, as their credentials expire. A feed gets none.
	ICEServers []ICEServer `json:"ice_servers"`
	// Spectator means that this token may go in the URL of GET /api/v1/board.
	Spectator bool `json:"spectator"`
	// Relay is the WHEP address where a spectator is to get the video, while koi is publishing there.
	Relay string `json:"relay,omitempty"`
}

// ICEServer is a STUN or TURN server.
type ICEServer struct {
	URLs       []string `json:"urls"`
	Username   string   `json:"username,omitempty"`
	Credential string   `json:"credential,omitempty"`
}

// Board answers GET /api/v1/board, with the same bytes for everyone until something changes.
type Board struct {
	// AtMS is when the snapshot's clocks were read, by koi's time in Unix milliseconds.
	AtMS int64 `json:"at_ms"`
	// Snapshot is a spectator's.
	Snapshot Snapshot `json:"snapshot"`
}

// Crop is the part of the source that a guest's picture shows, in the source's pixels.
// It has no size while the board has not been found, and the picture is then blank.
type Crop struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}
