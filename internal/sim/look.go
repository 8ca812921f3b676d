package sim

import (
	"image/color"
	"math/rand/v2"
)

// Look is everything that sets one rig's picture apart from another's. Start
// from DefaultLook or RandomLook: the zero value is not a usable camera.
type Look struct {
	// Width and Height are the frame's size in pixels, rounded down to even.
	Width, Height int
	// TiltDegrees is how far the camera leans from straight down.
	TiltDegrees float64
	// TurnDegrees walks the camera anticlockwise round the board from White's side.
	TurnDegrees float64
	// DistanceMM is from the lens to the board's centre; nearer gives stronger perspective.
	DistanceMM float64
	// Fill is the share of the frame that the board spans, the tighter way.
	Fill float64

	LightSquare, DarkSquare, Border, Table color.RGBA
	// BorderMM is the board's width beyond the squares: 85 makes a gantry's 570 mm panel.
	BorderMM float64
	// Vinyl is a printed mat in place of an inlaid wooden board.
	Vinyl bool
	// Graveyard prints a gantry's ring of slots on the border, and takes the whole panel into the picture.
	Graveyard bool
	// Cloth covers the table, which is otherwise wooden.
	Cloth bool

	WhitePiece, BlackPiece color.RGBA
	// PieceScale is 1 for an 88 mm king on a 36 mm base.
	PieceScale float64
	// Gloss runs from 0, matt, to 1, lacquered.
	Gloss float64
	// OffCentreMM is the farthest that a piece is put from its square's centre.
	OffCentreMM float64

	Skin, Sleeve color.RGBA

	// LampBearingDegrees is where the lamp stands, anticlockwise from beyond the h-file.
	LampBearingDegrees float64
	// LampElevationDegrees is its angle above the table.
	LampElevationDegrees float64
	// LampShare is the part of the light that comes from the lamp, and so casts shadows.
	LampShare float64
	// Warmth tints the light, from -1, bluish, to 1, tungsten.
	Warmth float64
	// Brightness is 1 for a well exposed picture.
	Brightness float64
	// NoiseLevels is the standard deviation of the sensor's noise, in luma levels.
	NoiseLevels float64
	// Glare is the lamp mirrored in the board, from 0, none, to 1, which blows out a patch some four squares long.
	Glare float64
	// Flicker is the most that a beating lamp changes brightness, as a share: 0.1 is plain to see.
	Flicker float64
}

// DefaultLook is a maple and walnut board with boxwood and rosewood pieces, seen from above White's side.
func DefaultLook() Look {
	return Look{
		Width: 960, Height: 720,
		TiltDegrees: 20, DistanceMM: 1500, Fill: 0.94,
		LightSquare: hex(0xd8c2a0), DarkSquare: hex(0x926444), Border: hex(0x744c32), Table: hex(0x53666a),
		BorderMM: 32, Cloth: true,
		WhitePiece: hex(0xffe6b4), BlackPiece: hex(0x38241c),
		PieceScale: 1, Gloss: 0.85, OffCentreMM: 3.5,
		Skin: hex(0xdca88c), Sleeve: hex(0x3a5078),
		LampBearingDegrees: 212, LampElevationDegrees: 52, LampShare: 0.58,
		Warmth: 0.1, Brightness: 1.05, NoiseLevels: 1.1,
	}
}

// RobotLook is Player Koi's V2 panel from nearly overhead. A pawn's base is 17 mm wide and a king's 22, so any two can pass.
func RobotLook() Look {
	look := DefaultLook()
	look.TiltDegrees, look.DistanceMM, look.Fill = 9, 1000, 0.98
	look.Vinyl, look.Graveyard, look.BorderMM = true, true, panelBorderMM
	look.LightSquare, look.DarkSquare, look.Border, look.Table = hex(0xcfd3cc), hex(0x5c8870), hex(0x74848e), hex(0x8a6a4c)
	look.Cloth, look.PieceScale, look.OffCentreMM = false, 0.62, 2.5
	return look
}

// RandomLook is a plausible real rig, always the same one for a seed.
func RandomLook(seed uint64) Look {
	dice := rand.New(rand.NewPCG(seed, lookStream))
	between := func(low, high float64) float64 { return low + (high-low)*dice.Float64() }
	oneOf := func(colours ...uint32) color.RGBA {
		c := hex(colours[dice.IntN(len(colours))])
		vary := func(level uint8) uint8 { return uint8(min(255, float64(level)*between(0.97, 1.03))) }
		return color.RGBA{vary(c.R), vary(c.G), vary(c.B), 255}
	}

	look := DefaultLook()
	look.TiltDegrees, look.TurnDegrees = between(0, 30), between(0, 360)
	look.DistanceMM, look.Fill = between(750, 1600), between(0.8, 0.96)
	if look.Vinyl = dice.IntN(2) == 0; look.Vinyl {
		look.LightSquare = oneOf(0xe8e6dc, 0xe4dcbc, 0xdfe2e4)
		look.DarkSquare = oneOf(0x3c7a4e, 0x2c5c44, 0x3f66a0, 0x6c8cb4, 0x80543c, 0x3c3c40)
		look.Border, look.BorderMM = look.LightSquare, between(20, 34)
	} else {
		look.LightSquare = oneOf(0xe2c9a0, 0xe8d8b8, 0xd6b482)
		look.DarkSquare = oneOf(0x9a6842, 0x74492e, 0x8c4a34, 0xa87c50)
		look.Border, look.BorderMM = oneOf(0x573624, 0x34241c, 0x7c4a2c, 0xd0b080), between(22, 45)
		if dice.IntN(4) == 0 {
			look.BorderMM = panelBorderMM
		}
	}
	if look.Cloth = dice.IntN(2) == 0; look.Cloth {
		look.Table = oneOf(0x53666a, 0x2a2a2e, 0xc8c8c4, 0x36584a, 0x6a3438)
	} else {
		look.Table = oneOf(0xc0a078, 0x8a6444, 0x54402f, 0xa89c8c)
	}
	look.WhitePiece = oneOf(0xf8e2b4, 0xf2ecdc, 0xe6c184)
	look.BlackPiece = oneOf(0x35241f, 0x202022, 0x4e2c1e)
	look.PieceScale, look.Gloss, look.OffCentreMM = between(0.8, 1.1), between(0.1, 1), between(2, 6)
	look.Skin = oneOf(0xdca88c, 0xe8bca4, 0xbc8660, 0x8c5c40, 0x64412e)
	look.Sleeve = oneOf(0x3a5078, 0x303034, 0xc4c4c0, 0x843434, 0x4c6444)
	look.LampBearingDegrees, look.LampElevationDegrees = between(0, 360), between(42, 80)
	look.LampShare, look.Warmth = between(0.25, 0.65), between(-0.6, 0.9)
	look.Brightness, look.NoiseLevels = between(0.6, 1.1), between(0.7, 3)
	return look
}

func hex(c uint32) color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255} }

// Each use of a seed draws from its own stream, so that drawing more frames
// never changes where a piece is put.
const (
	lookStream = iota + 1
	placementStream
	noiseStream
)
