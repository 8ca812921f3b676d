package wire

// HaltChannel is the label of a second data channel, so that HALT waits behind nothing. Any message on it halts the
// robot, and is answered with "halted". POST /api/v1/halt does the same.
const HaltChannel = "halt"

// Robot is the state of the gantry. Guests get only State and AtWork.
type Robot struct {
	State string `json:"state" ts:"'connecting' | 'unparked' | 'ready' | 'moving' | 'halted'"`
	// AtWork means that the robot is making the change that the board waits for.
	AtWork bool `json:"at_work"`
	// Doing is the carry under way, in a sentence, and Left counts those to go.
	Doing string `json:"doing,omitempty"`
	Left  int    `json:"left,omitempty"`
	// Obstacle is what keeps it from starting, such as a hand. Problem is why it is not connected, or has given up.
	Obstacle string `json:"obstacle,omitempty"`
	Problem  string `json:"problem,omitempty"`
	// Requests are what a person must do first. "robot_done" vouches for those that the camera cannot see.
	Requests []string `json:"requests,omitempty"`
	// Places are the squares and slots that Requests, or else Slot, speak of. A slot is named as if it were a square
	// beyond the edge: "a0" to "h0", "i1" to "i8", "a9" to "h9", and "z1" to "z8" beside the a-file.
	Places []string `json:"places,omitempty"`
	// Slot is where the side to move should put a piece that it captures. Without one it goes off the panel.
	Slot string `json:"slot,omitempty"`
	// Cause is why it is halted, and Drift warns that pieces keep landing to one side.
	Cause string `json:"cause,omitempty"`
	Drift string `json:"drift,omitempty"`
	// Could, MayStandIn, MaySwap and MayAllow say whether "robot_use", "robot_stand_in", "robot_swapped" and "robot_allow" are open.
	Could      bool `json:"could,omitempty"`
	MayStandIn bool `json:"may_stand_in,omitempty"`
	MaySwap    bool `json:"may_swap,omitempty"`
	MayAllow   bool `json:"may_allow,omitempty"`
	// Machine is null while nothing is connected.
	Machine *Machine `json:"machine,omitempty"`
	// Bench is for the owner alone.
	Bench *Bench `json:"bench,omitempty"`
}

// Machine is the device at the other end of the link.
type Machine struct {
	Firmware string `json:"firmware"`
	// Parked means that it knows where the carriage is, and Homes that it finds that out by switches.
	Parked bool `json:"parked"`
	Homes  bool `json:"homes"`
	// Corner is the square beyond which the carriage parks.
	Corner string `json:"corner"`
	// Watchdog means that it stops by itself if koi dies.
	Watchdog bool `json:"watchdog"`
	// StopsByReset means that HALT resets the Uno, and Verified that the owner has seen that work.
	StopsByReset bool `json:"stops_by_reset"`
	Verified     bool `json:"verified"`
}

// Bench is what bring-up needs.
type Bench struct {
	Port string `json:"port"`
	// At is the carriage's x and y in mm, where it last stood.
	At [2]float64 `json:"at"`
	// Walk says how far a walk has come, during one.
	Walk string `json:"walk,omitempty"`
	// Known and Unknown count the graveyard's slots that are not empty.
	Known    int           `json:"known"`
	Unknown  int           `json:"unknown"`
	Settings RobotSettings `json:"settings"`
}

// RobotSettings are the tuning and the geometry. Feeds are in mm/s, and lengths in mm along the machine's axes.
type RobotSettings struct {
	Feed        int  `json:"feed"`
	TravelFeed  int  `json:"travel_feed"`
	GripMS      int  `json:"grip_ms"`
	SettleMS    int  `json:"settle_ms"`
	Repel       bool `json:"repel"`
	GridPercent int  `json:"grid_percent"`
	KickDuty    int  `json:"kick_duty"`
	KickMS      int  `json:"kick_ms"`
	// Seating is the corner square nearest the parked carriage.
	Seating   string  `json:"seating" ts:"'h1' | 'h8' | 'a8' | 'a1'"`
	Pitch     float64 `json:"pitch"`
	Graveyard bool    `json:"graveyard"`
	// Middle is that of the playing area, and Min and Max bound the travel.
	Middle       [2]float64 `json:"middle"`
	Min          [2]float64 `json:"min"`
	Max          [2]float64 `json:"max"`
	HaltVerified bool       `json:"halt_verified"`
}

// Replay is a recorded game that is being played through. POST /api/v1/replay starts one, and "pause" and "resume" act on it.
type Replay struct {
	Plies  int  `json:"plies"`
	Paused bool `json:"paused"`
}
