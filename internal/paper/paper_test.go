package paper

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"koi/internal/testkit"
	"koi/robot"
)

type svgFile struct {
	Width   string `xml:"width,attr"`
	Height  string `xml:"height,attr"`
	ViewBox string `xml:"viewBox,attr"`
	Rects   []struct {
		X     float64 `xml:"x,attr"`
		Y     float64 `xml:"y,attr"`
		Width float64 `xml:"width,attr"`
	} `xml:"rect"`
	Circles []struct {
		X float64 `xml:"cx,attr"`
		Y float64 `xml:"cy,attr"`
	} `xml:"circle"`
	Lines []struct {
		X float64 `xml:"x1,attr"`
		Y float64 `xml:"y1,attr"`
	} `xml:"line"`
	Texts []struct {
		X    float64 `xml:"x,attr"`
		Y    float64 `xml:"y,attr"`
		Text string  `xml:",chardata"`
	} `xml:"text"`
}

func svgOf(t *testing.T, g robot.Geometry) (file svgFile) {
	t.Helper()
	var text bytes.Buffer
	if err := WriteSVG(&text, g); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(text.Bytes(), &file); err != nil {
		t.Fatal(err)
	}
	return file
}

func (f svgFile) nearestText(x, y float64) (text string) {
	least := math.Inf(1)
	for _, t := range f.Texts {
		if d := math.Hypot(t.X-x, t.Y-y); d < least {
			least, text = d, t.Text
		}
	}
	return text
}

func TestTheV2StickerIsTrueToTheMachine(t *testing.T) {
	g := robot.V2()
	f := svgOf(t, g)
	if f.Width != "570mm" || f.Height != "570mm" || f.ViewBox != "0 0 570 570" || len(f.Circles) != robot.Slots {
		t.Fatalf("%s by %s, %s, with %d slots", f.Width, f.Height, f.ViewBox, len(f.Circles))
	}
	if a1 := f.Rects[2]; a1.X != 85 || a1.Y != 435 || a1.Width != 50 {
		t.Errorf("the first dark square is %+v", a1)
	}
	// The machine's origin is 525 mm from the sticker's left edge and 520 from its top.
	if f.Lines[1].X != 525 || f.Lines[0].Y != 520 {
		t.Errorf("the parking cross is %+v", f.Lines)
	}
	for n, c := range f.Circles {
		if at := g.At(robot.Slot(n).Spot()); c.X != 525+float64(at.X) || c.Y != 520-float64(at.Y) || f.nearestText(c.X, c.Y) != strconv.Itoa(n) {
			t.Errorf("slot %d is at %+v, beside %q", n, c, f.nearestText(c.X, c.Y))
		}
	}
	if file, rank := f.nearestText(110, 570), f.nearestText(0, 460); file+rank != "a1" {
		t.Errorf("a1 is labelled %s%s", file, rank)
	}
}

func TestTheParkingMarkFollowsTheSeating(t *testing.T) {
	for seating, corner := range map[string]point{"h1": {570, 570}, "h8": {570, 0}, "a8": {0, 0}, "a1": {0, 570}} {
		g := robot.V2()
		g.Seating = seating
		f := svgOf(t, g)
		if f.nearestText(corner.x, corner.y) != "PARK" || len(f.Lines) != 2 || math.Hypot(f.Lines[1].X-corner.x, f.Lines[0].Y-corner.y) > 70 {
			t.Errorf("%s: the corner says %q, and the cross is %+v", seating, f.nearestText(corner.x, corner.y), f.Lines)
		}
	}
}

func TestABoardWithNoGraveyardHasNoRing(t *testing.T) {
	f := svgOf(t, robot.Geometry{Pitch: 28.75, Seating: "h1"})
	if f.Width != "270.25mm" || f.Rects[1].Width != 230 || len(f.Circles)+len(f.Lines) > 0 {
		t.Errorf("got %+v", f)
	}
}

func TestImpossibleBoardsAreRefused(t *testing.T) {
	for _, g := range []robot.Geometry{{Pitch: 50}, {Pitch: 1e9, Seating: "h1"}, {Pitch: robot.Millimetres(math.NaN()), Seating: "h1"}} {
		if WriteSVG(io.Discard, g) == nil || WritePDF(io.Discard, g, A4) == nil {
			t.Errorf("drew %+v", g)
		}
	}
}

func TestBothSidesStandOutEverywhere(t *testing.T) {
	luma := func(c color.RGBA) int { return int(color.GrayModel.Convert(c).(color.Gray).Y) }
	ivory, rosewood := color.RGBA{0xf8, 0xe2, 0xb4, 0xff}, color.RGBA{0x4e, 0x2c, 0x1e, 0xff}
	for _, c := range []color.RGBA{lightSquare, darkSquare, ground, slotMark} {
		if luma(ivory)-luma(c) < 50 || luma(c)-luma(rosewood) < 50 {
			t.Errorf("%s is too near a piece's colour", hex(c))
		}
	}
}

func TestTilesCoverTheDrawingAndFitTheSheet(t *testing.T) {
	for _, sheet := range []Sheet{A4, Letter} {
		for side := 188.0; side <= 912; side += 0.5 {
			var next point
			for _, tile := range sheet.tiles(side) {
				if math.Hypot(tile.from.x-next.x, tile.from.y-next.y) > 1e-9 || 2*inset+tile.width > sheet.width || 2*inset+tile.height+footer > sheet.height {
					t.Fatalf("%g mm on %v: %+v", side, sheet, tile)
				}
				if next.x += tile.width; math.Abs(next.x-side) < 1e-9 {
					next = point{0, next.y + tile.height}
				}
			}
			if next.x != 0 || math.Abs(next.y-side) > 1e-9 {
				t.Fatalf("%g mm on %v: the tiles end at %v", side, sheet, next)
			}
		}
	}
}

const pixelsPerMM = 2

// page is a sheet as poppler renders it.
type page struct {
	width, height int
	pixels        []byte
}

func (p page) at(x, y float64) color.RGBA {
	c := p.pixels[3*(int(y*pixelsPerMM)*p.width+int(x*pixelsPerMM)):]
	return color.RGBA{c[0], c[1], c[2], 0xff}
}

func printed(t *testing.T, sheet Sheet) (pages []page) {
	t.Helper()
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		testkit.Missing(t, "pdftoppm, from poppler-utils")
	}
	var file bytes.Buffer
	var complaints strings.Builder
	if err := WritePDF(&file, robot.V2(), sheet); err != nil {
		t.Fatal(err)
	}
	render := exec.CommandContext(t.Context(), "pdftoppm", "-r", fmt.Sprint(25.4*pixelsPerMM), "-")
	render.Stdin, render.Stderr = &file, &complaints
	output, err := render.Output()
	if err != nil {
		t.Fatal(err, complaints.String())
	}
	for rest := bytes.NewBuffer(output); rest.Len() > 0; {
		var p page
		if _, err := fmt.Fscanf(rest, "P6\n%d %d\n255\n", &p.width, &p.height); err != nil {
			t.Fatal(err)
		}
		p.pixels = rest.Next(3 * p.width * p.height)
		pages = append(pages, p)
	}
	return pages
}

func TestPrintedSheetsJoinIntoTheBoard(t *testing.T) {
	for _, sheet := range []Sheet{A4, Letter} {
		pages, tiles := printed(t, sheet), sheet.tiles(570)
		if len(pages) != 12 || len(tiles) != 12 {
			t.Fatalf("%v: %d pages of %d tiles", sheet, len(pages), len(tiles))
		}
		for i, p := range pages {
			checkSheet(t, p, sheet)
			checkPicture(t, p, tiles[i])
		}
	}
}

// checkSheet measures the paper, its margins and the ruler.
func checkSheet(t *testing.T, p page, s Sheet) {
	t.Helper()
	if math.Abs(float64(p.width)-s.width*pixelsPerMM) > 1 || math.Abs(float64(p.height)-s.height*pixelsPerMM) > 1 {
		t.Fatalf("%v is %d by %d pixels", s, p.width, p.height)
	}
	const printable = 12 // half an inch, less the pixel that a line's end may touch
	for along := 0.0; along < s.height; along += 1.0 / pixelsPerMM {
		x := min(along, s.width-1)
		for _, c := range []color.RGBA{p.at(printable, along), p.at(s.width-printable, along), p.at(x, printable), p.at(x, s.height-printable)} {
			if c != white {
				t.Fatalf("%v has ink in a margin, %g mm along", s, along)
			}
		}
	}
	inked := 0.0
	for x, y := 0.0, s.rulerStart().y; x < s.width; x += 1.0 / pixelsPerMM {
		if p.at(x, y) != white || p.at(x, y+0.5) != white {
			inked += 1.0 / pixelsPerMM
		}
	}
	if math.Abs(inked-100) > 1 {
		t.Fatalf("the ruler on %v is %g mm long", s, inked)
	}
}

// checkPicture samples a millimetre inside every square's corners.
func checkPicture(t *testing.T, p page, tile tile) {
	t.Helper()
	for i := range 4 * 10 * 10 {
		column, row := i/4%10, i/40
		x, y := float64(36+50*column+48*(i%2)), float64(36+50*row+48*(i/2%2))
		want := []color.RGBA{lightSquare, darkSquare}[(column+row)%2]
		if column%9 == 0 || row%9 == 0 {
			want = ground
		}
		x, y = x-tile.from.x, y-tile.from.y
		if x < -bleed+1 || y < -bleed+1 || x > tile.width-1 || y > tile.height-1 {
			continue
		}
		got := p.at(inset+x, inset+y)
		if max(got.G, want.G)-min(got.G, want.G) > 1 {
			t.Fatalf("%+v is %s at %g, %g, not %s", tile, hex(got), x, y, hex(want))
		}
	}
}
