package paper

import (
	"image/color"
	"io"

	"codeberg.org/go-pdf/fpdf"

	"koi/robot"
)

type document = fpdf.Fpdf

// WritePDF writes the board at its true size, as one tile on each sheet.
func WritePDF(w io.Writer, g robot.Geometry, sheet Sheet) error {
	d, err := draw(g)
	if err != nil {
		return err
	}
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "mm", Size: fpdf.SizeType{Wd: sheet.width, Ht: sheet.height}})
	doc.SetTitle(title(g), false)
	doc.SetFont("Helvetica", "", 0)
	for _, t := range sheet.tiles(d.side) {
		doc.AddPage()
		doc.ClipRect(inset-bleed, inset-bleed, t.width+2*bleed, t.height+2*bleed, false)
		doc.TransformBegin()
		doc.TransformTranslate(inset-t.from.x, inset-t.from.y)
		paint(doc, d.shapes)
		doc.TransformEnd()
		doc.ClipEnd()
		paint(doc, t.marks())
		paint(doc, sheet.caption(t, title(g)))
	}
	return doc.Output(w)
}

func paint(doc *document, shapes []shape) {
	for _, s := range shapes {
		s.pdf(doc)
	}
}

func rgb(c color.RGBA) (r, g, b int) { return int(c.R), int(c.G), int(c.B) }

func (r rectangle) pdf(doc *document) {
	doc.SetFillColor(rgb(r.fill))
	doc.Rect(r.from.x, r.from.y, r.to.x-r.from.x, r.to.y-r.from.y, "F")
}

func (t triangle) pdf(doc *document) {
	var corners []fpdf.PointType
	for _, c := range t.corners {
		corners = append(corners, fpdf.PointType{X: c.x, Y: c.y})
	}
	doc.SetFillColor(rgb(t.fill))
	doc.Polygon(corners, "F")
}

func (c circle) pdf(doc *document) {
	doc.SetDrawColor(rgb(c.stroke))
	doc.SetLineWidth(c.width)
	doc.Circle(c.centre.x, c.centre.y, c.radius, "D")
}

func (l line) pdf(doc *document) {
	doc.SetDrawColor(rgb(l.stroke))
	doc.SetLineWidth(l.width)
	doc.Line(l.from.x, l.from.y, l.to.x, l.to.y)
}

func (l label) pdf(doc *document) {
	// fpdf leaves a text's colour out when it equals the fill's, so both are set.
	doc.SetFillColor(rgb(l.fill))
	doc.SetTextColor(rgb(l.fill))
	doc.SetFontUnitSize(l.size)
	doc.Text(l.centre.x-doc.GetStringWidth(l.text)/2, l.baseline(), l.text)
}
