package paper

import (
	"fmt"
	"html"
	"image/color"
	"io"
	"strings"

	"koi/robot"
)

// WriteSVG writes the whole board at its true size. A unit is a millimetre.
func WriteSVG(w io.Writer, g robot.Geometry) error {
	d, err := draw(g)
	if err != nil {
		return err
	}
	var text strings.Builder
	fmt.Fprintf(&text, `<svg xmlns="http://www.w3.org/2000/svg" width="%.6[1]gmm" height="%.6[1]gmm" viewBox="0 0 %.6[1]g %.6[1]g"`, d.side)
	fmt.Fprintf(&text, " font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\">\n<title>%s</title>\n", title(g))
	for _, s := range d.shapes {
		text.WriteString(s.svg() + "\n")
	}
	_, err = io.WriteString(w, text.String()+"</svg>\n")
	return err
}

func title(g robot.Geometry) string { return fmt.Sprintf("koi board, %g mm squares", g.Pitch) }

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (r rectangle) svg() string {
	return fmt.Sprintf(`<rect x="%.6g" y="%.6g" width="%.6g" height="%.6g" fill="%s"/>`, r.from.x, r.from.y, r.to.x-r.from.x, r.to.y-r.from.y, hex(r.fill))
}

func (t triangle) svg() string {
	a, b, c := t.corners[0], t.corners[1], t.corners[2]
	return fmt.Sprintf(`<polygon points="%.3f,%.3f %.3f,%.3f %.3f,%.3f" fill="%s"/>`, a.x, a.y, b.x, b.y, c.x, c.y, hex(t.fill))
}

func (c circle) svg() string {
	return fmt.Sprintf(`<circle cx="%.6g" cy="%.6g" r="%.6g" fill="none" stroke="%s" stroke-width="%.6g"/>`, c.centre.x, c.centre.y, c.radius, hex(c.stroke), c.width)
}

func (l line) svg() string {
	return fmt.Sprintf(`<line x1="%.6g" y1="%.6g" x2="%.6g" y2="%.6g" stroke="%s" stroke-width="%.6g"/>`, l.from.x, l.from.y, l.to.x, l.to.y, hex(l.stroke), l.width)
}

func (l label) svg() string {
	return fmt.Sprintf(`<text x="%.6g" y="%.6g" font-size="%.6g" fill="%s">%s</text>`, l.centre.x, l.baseline(), l.size, hex(l.fill), html.EscapeString(l.text))
}
