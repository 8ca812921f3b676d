// Package wire is the one schema of the messages between koi and its page.
// frontend/src/wire.ts is generated from this file, comments included.
package wire

//go:generate go run ./tsgen wire.go ../../../frontend/src/wire.ts

// Channel is the label of the data channel that the page opens: ordered, reliable, one JSON text a message.
const Channel = "koi"

// Snapshot is the whole state. It is sent on joining and after every change.
type Snapshot struct {
	Type string `json:"type" ts:"'snapshot'"`
	// Seq grows with every snapshot of one run of koi.
	Seq uint64 `json:"seq"`
	// Position names the game's present state; a command about the game repeats it.
	Position string `json:"position"`
	FEN      string `json:"fen"`
	// Moves is the whole game in UCI.
	Moves []string `json:"moves"`
	// Segments is the game as it is shown: Edit board starts a new one.
	Segments []Segment `json:"segments"`
	Turn     string    `json:"turn" ts:"'white' | 'black'"`
	Check    bool      `json:"check"`
	// Legal lists in UCI the moves that would be accepted now.
	Legal   []string `json:"legal"`
	Result  *Result  `json:"result"`
	CanUndo bool     `json:"can_undo"`
	Expect  Expect   `json:"expect"`
	Arrows  []Arrow  `json:"arrows"`
	// Flag is set while the board shows something that koi cannot explain.
	Flag *Flag `json:"flag"`
	// Promotion is the square of a pawn that was taken to be a queen, while "promote" can still change it.
	Promotion string `json:"promotion,omitempty"`
	Engine    Engine `json:"engine"`
	Camera    Camera `json:"camera"`
	// Corners is null until the board has been found or its corners set. Until then koi keeps looking for it.
	Corners *Corners `json:"corners"`
	// Problems are what is wrong with the picture or the pieces. The game goes on in spite of them.
	Problems []Problem `json:"problems"`
	Setup    Setup     `json:"setup"`
	// Unsaved says why the game could not be stored, while that lasts.
	Unsaved string `json:"unsaved,omitempty"`
	// Demo is null unless the camera is the simulator.
	Demo *Demo `json:"demo"`
}

// Segment is a position and the moves played from it.
type Segment struct {
	FEN   string `json:"fen"`
	Plies []Ply  `json:"plies"`
}

// Ply is one side's move.
type Ply struct {
	Number int    `json:"number"`
	Color  string `json:"color" ts:"'white' | 'black'"`
	SAN    string `json:"san"`
	UCI    string `json:"uci"`
}

// Result is how a game ended.
type Result struct {
	Score  string `json:"score" ts:"'1-0' | '0-1' | '1/2-1/2'"`
	Reason string `json:"reason" ts:"'checkmate' | 'stalemate' | 'repetition' | 'fifty moves' | 'insufficient material' | 'resignation' | 'agreement'"`
}

// Expect is what koi waits for on the board.
type Expect struct {
	// Kind is any legal move, the engine's move, the layout of the FEN, or nothing at all.
	Kind string `json:"kind" ts:"'any' | 'move' | 'layout' | 'suspended'"`
	// Move is the move to make when Kind is "move".
	Move *Ply `json:"move"`
	// Steps says in whole sentences what to change on the board.
	Steps []string `json:"steps"`
	// Squares are the squares that Steps speaks of.
	Squares []string `json:"squares"`
	// Missing and Unexpected are the squares that the camera sees to lack their piece, and to hold one that they should not.
	Missing    []string `json:"missing"`
	Unexpected []string `json:"unexpected"`
}

// Arrow is drawn on the video and on the diagram.
type Arrow struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Kind is "extra" for a second piece to move, such as a castling rook.
	Kind string `json:"kind" ts:"'move' | 'extra'"`
}

// Flag names what the camera could not explain.
type Flag struct {
	Reason  string   `json:"reason"`
	Squares []string `json:"squares"`
	// Missing and Unexpected are those of Squares that lack their piece, and that hold one that they should not.
	Missing    []string `json:"missing"`
	Unexpected []string `json:"unexpected"`
	// FEN is koi's guess at the real position, if it has one. To continue from there, check it and send it with "edit".
	FEN string `json:"fen,omitempty"`
	// Score is the result that both kings show by standing in the centre. To end the game so, send it with "end".
	Score string `json:"score,omitempty" ts:"'1-0' | '0-1' | '1/2-1/2'"`
}

// Problem is something that koi would like put right. It goes when it has been, or on "dismiss".
type Problem struct {
	Kind string `json:"kind" ts:"'dark' | 'glare' | 'flicker' | 'cut_off' | 'restless' | 'off_centre'"`
	// Text says in whole sentences what is wrong and what to do.
	Text    string   `json:"text"`
	Squares []string `json:"squares"`
}

// Setup is a camera, a board and its pieces, under a name. Each has its own corners, sensitivity and learning.
type Setup struct {
	Name string `json:"name"`
	// Names lists every set-up, this one included.
	Names       []string `json:"names"`
	Sensitivity string   `json:"sensitivity" ts:"'careful' | 'normal' | 'eager'"`
	// Learnt counts the positions that koi has learnt this board from, up to the 128 that it keeps.
	Learnt int `json:"learnt"`
	// Stage is how far its first start has come: a camera to choose, corners to accept, the first move to make, or done.
	// "camera" moves it past the first, "calibrate" past the second, and a move seen on the board or "skip_guide" to the end.
	Stage string `json:"stage" ts:"'camera' | 'corners' | 'first_move' | 'done'"`
}

// Engine is the state of the opponent.
type Engine struct {
	// Plays is "none" in a game between two people.
	Plays string `json:"plays" ts:"'white' | 'black' | 'none'"`
	// State is "missing" or "failed" when it cannot play; people then move for both sides.
	State string `json:"state" ts:"'ready' | 'thinking' | 'missing' | 'failed'"`
	// Problem says what is wrong and what to do, such as how to install Stockfish.
	Problem string `json:"problem,omitempty"`
}

// Camera is the state of the picture.
type Camera struct {
	// Source is the ID of the camera in use, or of another source that koi was started with.
	Source string `json:"source"`
	// Fixed means that no other can be chosen, as in the demo.
	Fixed bool `json:"fixed"`
	// State is "ended" once a recording has run out; its last picture stays.
	State   string `json:"state" ts:"'starting' | 'live' | 'ended' | 'lost'"`
	Problem string `json:"problem,omitempty"`
	// Width and Height are the source's, in pixels, or 0 before its first frame. The video may be scaled down.
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Corners are the playing area's outer corners, as x and y in the source's pixels.
// Seen from above, a1, h1, h8 and a8 run anticlockwise.
type Corners struct {
	A1 [2]float64 `json:"a1"`
	H1 [2]float64 `json:"h1"`
	H8 [2]float64 `json:"h8"`
	A8 [2]float64 `json:"a8"`
}

// Demo is the state of the simulated rig.
type Demo struct {
	// Board is where the simulated pieces stand, as a FEN's first field. It lets the page pick one up.
	Board string `json:"board"`
	// Busy is true while the hand is moving.
	Busy bool `json:"busy"`
}

// Command is a request from the page. Each gets one Reply.
type Command struct {
	// Type selects the command, and with it the fields that count:
	//   move (move), undo, edit (fen), new_game (engine, and fen or else the initial position),
	//   promote (piece), confirm ("the board is right"), end (score), dismiss (problem),
	//   camera (source), snap (corners; with none, it looks in the whole picture), calibrate (corners), skip_guide,
	//   sensitivity (sensitivity), forget (all that was learnt of this board),
	//   new_setup, use_setup, rename_setup and delete_setup (name),
	//   demo_move (move), demo_setup ("set it up for me").
	Type string `json:"type" ts:"'move' | 'undo' | 'edit' | 'new_game' | 'promote' | 'confirm' | 'end' | 'dismiss' | 'camera' | 'snap' | 'calibrate' | 'skip_guide' | 'sensitivity' | 'forget' | 'new_setup' | 'use_setup' | 'rename_setup' | 'delete_setup' | 'demo_move' | 'demo_setup'"`
	// ID comes back in the Reply.
	ID int `json:"id"`
	// Position is the snapshot's, for move, undo, edit, promote, confirm and end. They are refused if the game has moved on.
	Position string `json:"position,omitempty"`
	// Move is as typed for "move". For "demo_move" it is two squares, legal or not, and perhaps a promotion letter.
	Move string `json:"move,omitempty"`
	// FEN may stop after the side to move; castling rights are then inferred.
	FEN     string   `json:"fen,omitempty"`
	Engine  string   `json:"engine,omitempty" ts:"'white' | 'black' | 'none'"`
	Piece   string   `json:"piece,omitempty" ts:"'q' | 'r' | 'b' | 'n'"`
	Corners *Corners `json:"corners,omitempty"`
	Score   string   `json:"score,omitempty" ts:"'1-0' | '0-1' | '1/2-1/2'"`
	// Problem is the Kind of the one to dismiss.
	Problem     string `json:"problem,omitempty"`
	Source      string `json:"source,omitempty"`
	Sensitivity string `json:"sensitivity,omitempty" ts:"'careful' | 'normal' | 'eager'"`
	// Name is a set-up's, of 1 to 40 characters. For "rename_setup" it is the new name of the one in use, which cannot be deleted.
	Name string `json:"name,omitempty"`
}

// Reply answers a Command.
type Reply struct {
	Type string `json:"type" ts:"'reply'"`
	ID   int    `json:"id"`
	// Error says why the command was refused, in which case nothing changed.
	Error string `json:"error,omitempty"`
	// Corners answer "snap". They are only a proposal: nothing changes until they are sent with "calibrate".
	Corners *Corners `json:"corners,omitempty"`
}

// CameraChoice is one entry of GET /api/v1/cameras. GET /api/v1/cameras/preview?source=SOURCE is its picture, a JPEG.
type CameraChoice struct {
	Source string `json:"source"`
	Name   string `json:"name"`
	InUse  bool   `json:"in_use"`
}

// Diagnostics answers GET /api/v1/diagnostics with what koi sees now.
type Diagnostics struct {
	// Board is the rectified board with a1 at the bottom left, as a data URL, or "" while there is no board to read.
	Board string `json:"board"`
	// Squares run from a1 through h1 to h8, and are empty when Board is.
	Squares []SquareReading `json:"squares"`
	// Motion is the share of the board that is moving, from 0 to 1.
	Motion float64 `json:"motion"`
	// Problems includes those that were dismissed.
	Problems []Problem `json:"problems"`
}

// SquareReading is what the camera makes of one square.
type SquareReading struct {
	Square  string `json:"square"`
	Content string `json:"content" ts:"'empty' | 'white' | 'black'"`
	// Confidence runs from 0, as likely something else, to 1.
	Confidence float64 `json:"confidence"`
	// Agrees means that Content is what the game has there.
	Agrees bool `json:"agrees"`
	// Hidden means that movement or an arm keeps the square from being read.
	Hidden bool `json:"hidden"`
}
