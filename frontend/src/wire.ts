// Code generated from ui/internal/wire by `task generate`. DO NOT EDIT.

/** Channel is the label of the data channel that the page opens: ordered, reliable, one JSON text a message. */
export const Channel = "koi";

/** Snapshot is the whole state. It is sent on joining and after every change. */
export interface Snapshot {
  type: 'snapshot';
  /** Seq grows with every snapshot of one run of koi. */
  seq: number;
  /** Position names the game's present state; a command about the game repeats it. */
  position: string;
  fen: string;
  /** Moves is the whole game in UCI. */
  moves: string[];
  /** Segments is the game as it is shown: Edit board starts a new one. */
  segments: Segment[];
  turn: 'white' | 'black';
  check: boolean;
  /** Legal lists in UCI the moves that would be accepted now. */
  legal: string[];
  result: Result | null;
  can_undo: boolean;
  expect: Expect;
  arrows: Arrow[];
  /** Flag is set while the board shows something that koi cannot explain. */
  flag: Flag | null;
  /** Promotion is the square of a pawn that was taken to be a queen, while "promote" can still change it. */
  promotion?: string;
  engine: Engine;
  camera: Camera;
  /** Corners is null until the board has been found or its corners set. Until then koi keeps looking for it. */
  corners: Corners | null;
  /** Problems are what is wrong with the picture or the pieces. The game goes on in spite of them. */
  problems: Problem[];
  setup: Setup;
  /** Unsaved says why the game could not be stored, while that lasts. */
  unsaved?: string;
  /** Demo is null unless the camera is the simulator. */
  demo: Demo | null;
}

/** Segment is a position and the moves played from it. */
export interface Segment {
  fen: string;
  plies: Ply[];
}

/** Ply is one side's move. */
export interface Ply {
  number: number;
  color: 'white' | 'black';
  san: string;
  uci: string;
}

/** Result is how a game ended. */
export interface Result {
  score: '1-0' | '0-1' | '1/2-1/2';
  reason: 'checkmate' | 'stalemate' | 'repetition' | 'fifty moves' | 'insufficient material' | 'resignation' | 'agreement';
}

/** Expect is what koi waits for on the board. */
export interface Expect {
  /** Kind is any legal move, the engine's move, the layout of the FEN, or nothing at all. */
  kind: 'any' | 'move' | 'layout' | 'suspended';
  /** Move is the move to make when Kind is "move". */
  move: Ply | null;
  /** Steps says in whole sentences what to change on the board. */
  steps: string[];
  /** Squares are the squares that Steps speaks of. */
  squares: string[];
  /** Missing and Unexpected are the squares that the camera sees to lack their piece, and to hold one that they should not. */
  missing: string[];
  unexpected: string[];
}

/** Arrow is drawn on the video and on the diagram. */
export interface Arrow {
  from: string;
  to: string;
  /** Kind is "extra" for a second piece to move, such as a castling rook. */
  kind: 'move' | 'extra';
}

/** Flag names what the camera could not explain. */
export interface Flag {
  reason: string;
  squares: string[];
  /** Missing and Unexpected are those of Squares that lack their piece, and that hold one that they should not. */
  missing: string[];
  unexpected: string[];
  /** FEN is koi's guess at the real position, if it has one. To continue from there, check it and send it with "edit". */
  fen?: string;
  /** Score is the result that both kings show by standing in the centre. To end the game so, send it with "end". */
  score?: '1-0' | '0-1' | '1/2-1/2';
}

/** Problem is something that koi would like put right. It goes when it has been, or on "dismiss". */
export interface Problem {
  kind: 'dark' | 'glare' | 'flicker' | 'cut_off' | 'restless' | 'off_centre';
  /** Text says in whole sentences what is wrong and what to do. */
  text: string;
  squares: string[];
}

/** Setup is a camera, a board and its pieces, under a name. Each has its own corners, sensitivity and learning. */
export interface Setup {
  name: string;
  /** Names lists every set-up, this one included. */
  names: string[];
  sensitivity: 'careful' | 'normal' | 'eager';
  /** Learnt counts the positions that koi has learnt this board from, up to the 128 that it keeps. */
  learnt: number;
  /** Stage is how far its first start has come: a camera to choose, corners to accept, the first move to make, or done.
   * "camera" moves it past the first, "calibrate" past the second, and a move seen on the board or "skip_guide" to the end. */
  stage: 'camera' | 'corners' | 'first_move' | 'done';
}

/** Engine is the state of the opponent. */
export interface Engine {
  /** Plays is "none" in a game between two people. */
  plays: 'white' | 'black' | 'none';
  /** State is "missing" or "failed" when it cannot play; people then move for both sides. */
  state: 'ready' | 'thinking' | 'missing' | 'failed';
  /** Problem says what is wrong and what to do, such as how to install Stockfish. */
  problem?: string;
}

/** Camera is the state of the picture. */
export interface Camera {
  /** Source is the ID of the camera in use, or of another source that koi was started with. */
  source: string;
  /** Fixed means that no other can be chosen, as in the demo. */
  fixed: boolean;
  /** State is "ended" once a recording has run out; its last picture stays. */
  state: 'starting' | 'live' | 'ended' | 'lost';
  problem?: string;
  /** Width and Height are the source's, in pixels, or 0 before its first frame. The video may be scaled down. */
  width: number;
  height: number;
}

/** Corners are the playing area's outer corners, as x and y in the source's pixels.
 * Seen from above, a1, h1, h8 and a8 run anticlockwise. */
export interface Corners {
  a1: [number, number];
  h1: [number, number];
  h8: [number, number];
  a8: [number, number];
}

/** Demo is the state of the simulated rig. */
export interface Demo {
  /** Board is where the simulated pieces stand, as a FEN's first field. It lets the page pick one up. */
  board: string;
  /** Busy is true while the hand is moving. */
  busy: boolean;
}

/** Command is a request from the page. Each gets one Reply. */
export interface Command {
  /** Type selects the command, and with it the fields that count:
   *   move (move), undo, edit (fen), new_game (engine, and fen or else the initial position),
   *   promote (piece), confirm ("the board is right"), end (score), dismiss (problem),
   *   camera (source), snap (corners; with none, it looks in the whole picture), calibrate (corners), skip_guide,
   *   sensitivity (sensitivity), forget (all that was learnt of this board),
   *   new_setup, use_setup, rename_setup and delete_setup (name),
   *   demo_move (move), demo_setup ("set it up for me"). */
  type: 'move' | 'undo' | 'edit' | 'new_game' | 'promote' | 'confirm' | 'end' | 'dismiss' | 'camera' | 'snap' | 'calibrate' | 'skip_guide' | 'sensitivity' | 'forget' | 'new_setup' | 'use_setup' | 'rename_setup' | 'delete_setup' | 'demo_move' | 'demo_setup';
  /** ID comes back in the Reply. */
  id: number;
  /** Position is the snapshot's, for move, undo, edit, promote, confirm and end. They are refused if the game has moved on. */
  position?: string;
  /** Move is as typed for "move". For "demo_move" it is two squares, legal or not, and perhaps a promotion letter. */
  move?: string;
  /** FEN may stop after the side to move; castling rights are then inferred. */
  fen?: string;
  engine?: 'white' | 'black' | 'none';
  piece?: 'q' | 'r' | 'b' | 'n';
  corners?: Corners | null;
  score?: '1-0' | '0-1' | '1/2-1/2';
  /** Problem is the Kind of the one to dismiss. */
  problem?: string;
  source?: string;
  sensitivity?: 'careful' | 'normal' | 'eager';
  /** Name is a set-up's, of 1 to 40 characters. For "rename_setup" it is the new name of the one in use, which cannot be deleted. */
  name?: string;
}

/** Reply answers a Command. */
export interface Reply {
  type: 'reply';
  id: number;
  /** Error says why the command was refused, in which case nothing changed. */
  error?: string;
  /** Corners answer "snap". They are only a proposal: nothing changes until they are sent with "calibrate". */
  corners?: Corners | null;
}

/** CameraChoice is one entry of GET /api/v1/cameras. GET /api/v1/cameras/preview?source=SOURCE is its picture, a JPEG. */
export interface CameraChoice {
  source: string;
  name: string;
  in_use: boolean;
}

/** Diagnostics answers GET /api/v1/diagnostics with what koi sees now. */
export interface Diagnostics {
  /** Board is the rectified board with a1 at the bottom left, as a data URL, or "" while there is no board to read. */
  board: string;
  /** Squares run from a1 through h1 to h8, and are empty when Board is. */
  squares: SquareReading[];
  /** Motion is the share of the board that is moving, from 0 to 1. */
  motion: number;
  /** Problems includes those that were dismissed. */
  problems: Problem[];
}

/** SquareReading is what the camera makes of one square. */
export interface SquareReading {
  square: string;
  content: 'empty' | 'white' | 'black';
  /** Confidence runs from 0, as likely something else, to 1. */
  confidence: number;
  /** Agrees means that Content is what the game has there. */
  agrees: boolean;
  /** Hidden means that movement or an arm keeps the square from being read. */
  hidden: boolean;
}
