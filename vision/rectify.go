package vision

import (
	"errors"
	"image"
	"image/color"

	"gocv.io/x/gocv"
)

// plane is one channel of a frame; shrink is 2 for the chroma planes.
type plane struct {
	pixels []byte
	size   image.Point
	shrink int
}

func lumaOf(frame *image.YCbCr) plane { return plane{frame.Y, frame.Rect.Size(), 1} }

// rectifier warps the board to a square with rank 1 in its first rows.
type rectifier struct {
	matrix, large, small gocv.Mat
	y                    [boardSide * boardSide]byte
	cb, cr               [boardSide * boardSide / 4]byte
	board                picture
}

func newRectifier() *rectifier {
	return &rectifier{matrix: gocv.NewMatWithSize(3, 3, gocv.MatTypeCV64F), large: gocv.NewMat(), small: gocv.NewMat()}
}

func (r *rectifier) close() error {
	return errors.Join(r.matrix.Close(), r.large.Close(), r.small.Close())
}

// warp fills out, side by side pixels, with the board and a margin, in squares, round it.
// It samples more densely and averages, since a plain warp aliases.
func (r *rectifier) warp(out []byte, side, oversampling int, margin float64, from plane, corners Corners) error {
	source, err := gocv.NewMatFromBytes(from.size.Y, from.size.X, gocv.MatTypeCV8U, from.pixels)
	if err != nil {
		return err
	}
	n := side * oversampling
	// OpenCV puts whole coordinates at pixel centres; corners count from the picture's edge.
	toSource := scaling(1/float64(from.shrink), -0.5).times(corners.homography()).
		times(scaling(1+margin/4, -margin/8)).times(scaling(1/float64(n), 0.5/float64(n)))
	for i, v := range toSource {
		r.matrix.SetDoubleAt(i/3, i%3, v)
	}
	const inverseMap = 16 // WARP_INVERSE_MAP, which gocv does not name
	gocv.WarpPerspectiveWithParams(source, &r.large, r.matrix, image.Pt(n, n), gocv.InterpolationLinear|inverseMap, gocv.BorderReplicate, color.RGBA{})
	gocv.Resize(r.large, &r.small, image.Pt(side, side), 0, 0, gocv.InterpolationArea)
	pixels, err := r.small.DataPtrUint8()
	copy(out, pixels)
	return errors.Join(err, source.Close())
}

// colour returns the board in RGB. The picture is reused by the next call.
func (r *rectifier) colour(frame *image.YCbCr, corners Corners) (*picture, error) {
	half := frame.Rect.Size().Div(2)
	if err := errors.Join(
		r.warp(r.y[:], boardSide, 2, 0, lumaOf(frame), corners),
		r.warp(r.cb[:], boardSide/2, 2, 0, plane{frame.Cb, half, 2}, corners),
		r.warp(r.cr[:], boardSide/2, 2, 0, plane{frame.Cr, half, 2}, corners),
	); err != nil {
		return nil, err
	}
	for i, luma := range r.y {
		at := i/boardSide/2*(boardSide/2) + i%boardSide/2
		r.board[i] = rgbOf(luma, r.cb[at], r.cr[at])
	}
	return &r.board, nil
}

// surround returns the board with its margin.
func (r *rectifier) surround(frame *image.YCbCr, corners Corners) (*scene, error) {
	var y, cb, cr [len(scene{})]byte
	half := frame.Rect.Size().Div(2)
	err := errors.Join(
		r.warp(y[:], sceneSide, 3, margin, lumaOf(frame), corners),
		r.warp(cb[:], sceneSide, 1, margin, plane{frame.Cb, half, 2}, corners),
		r.warp(cr[:], sceneSide, 1, margin, plane{frame.Cr, half, 2}, corners),
	)
	var around scene
	h, size := corners.homography(), frame.Rect.Size()
	for i := range around {
		u, v := (float64(i%sceneSide)+0.5)/(8*cellsAcross)-margin/8.0, (float64(i/sceneSide)+0.5)/(8*cellsAcross)-margin/8.0
		if around[i] = rgbOf(y[i], cb[i], cr[i]); !h.shows(u, v, size) {
			around[i] = unseen
		}
	}
	return &around, err
}

// rgbOf converts from BT.601 in studio range.
func rgbOf(luma, blue, red byte) rgb {
	y, cb, cr := (float32(luma)-16)/219, (float32(blue)-128)/224, (float32(red)-128)/224
	return rgb{unit(y + 1.402*cr), unit(y - 0.344*cb - 0.714*cr), unit(y + 1.772*cb)}
}
