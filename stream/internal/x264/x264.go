// Package x264 is a mediadevices video encoder over libx264, at the ultrafast
// preset and zerolatency tuning, in Constrained Baseline.
//
// It stands in for mediadevices' own, which copies every frame that it returns,
// spends its whole bitrate on a sensor's noise, and after SetBitRate allows
// peaks of 5 Mbit/s over the target.
package x264

/*
#cgo pkg-config: x264
#include <malloc.h>
#include <stdint.h>
#include <x264.h>

static void set_ceiling(x264_param_t *p, int kbps, int buffer_kbit) {
	p->rc.i_vbv_max_bitrate = kbps;
	p->rc.i_vbv_buffer_size = buffer_kbit;
}

static x264_t *open_encoder(int width, int height, int fps, int threads, int keyint, float crf, int kbps, int buffer_kbit) {
	x264_param_t p;
	if (x264_param_default_preset(&p, "ultrafast", "zerolatency") < 0) return NULL;
	p.i_log_level = X264_LOG_NONE;
	p.i_csp = X264_CSP_I420;
	p.i_width = width;
	p.i_height = height;
	p.i_fps_num = fps;
	p.i_fps_den = 1;
	p.i_threads = threads;
	p.i_keyint_max = keyint;
	p.rc.i_rc_method = X264_RC_CRF;
	p.rc.f_rf_constant = crf;
	set_ceiling(&p, kbps, buffer_kbit);
	if (x264_param_apply_profile(&p, "baseline") < 0) return NULL;
	return x264_encoder_open(&p);
}

// glibc would keep an encoder's megabytes in the arena of whichever thread had opened it.
static void close_encoder(x264_t *h) {
	x264_encoder_close(h);
#ifdef __GLIBC__
	malloc_trim(0);
#endif
}

static int reconfigure(x264_t *h, int kbps, int buffer_kbit) {
	x264_param_t p;
	x264_encoder_parameters(h, &p);
	set_ceiling(&p, kbps, buffer_kbit);
	return x264_encoder_reconfig(h, &p);
}

typedef struct { uint8_t *data; int size; } access_unit;

// x264 copies the planes before it returns, and lays a frame's units end to end.
static access_unit encode(x264_t *h, uint8_t *y, uint8_t *cb, uint8_t *cr, int y_stride, int c_stride, int64_t pts, int keyframe) {
	x264_picture_t in, out;
	x264_picture_init(&in);
	in.i_type = keyframe ? X264_TYPE_IDR : X264_TYPE_AUTO;
	in.i_pts = pts;
	in.img = (x264_image_t){X264_CSP_I420, 3, {y_stride, c_stride, c_stride}, {y, cb, cr}};
	x264_nal_t *units;
	int count;
	int size = x264_encoder_encode(h, &units, &count, &in, &out);
	return (access_unit){size > 0 ? units[0].p_payload : NULL, size};
}
*/
import "C"

import (
	"errors"
	"fmt"
	"image"
	"io"
	"unsafe"

	"github.com/pion/mediadevices/pkg/codec"
	"github.com/pion/mediadevices/pkg/io/video"
	"github.com/pion/mediadevices/pkg/prop"
)

const (
	// quality is a constant rate factor that keeps the pieces sharp and leaves most of a sensor's noise out.
	quality = 25
	// burstsPerSecond bounds any one frame to a third of a second of the bitrate.
	burstsPerSecond = 3
	// clockRate is RTP's, for video.
	clockRate = 90_000
)

// Params is a codec.VideoEncoderBuilder.
type Params struct {
	// BitRate, in bits a second at FrameRate, is a ceiling: an easy picture takes less.
	BitRate, FrameRate int
	// Threads each encode a slice of the same frame, so they add no delay.
	Threads int
	// KeyFrameInterval is in frames.
	KeyFrameInterval int
}

// RTPCodec names H.264.
func (Params) RTPCodec() *codec.RTPCodec { return codec.NewRTPH264Codec(clockRate) }

// BuildVideoEncoder returns an encoder of 4:2:0 pictures of one size. It and its
// controller are for one goroutine, and what Read returns is valid until the next call.
func (p Params) BuildVideoEncoder(r video.Reader, media prop.Media) (codec.ReadCloser, error) {
	rate, buffer := kilobits(p.BitRate)
	handle := C.open_encoder(C.int(media.Width), C.int(media.Height), C.int(p.FrameRate), C.int(p.Threads), C.int(p.KeyFrameInterval), quality, rate, buffer)
	if handle == nil {
		return nil, errors.New("x264 refused the size or the settings")
	}
	return &encoder{handle: handle, pictures: r, size: image.Pt(media.Width, media.Height)}, nil
}

func kilobits(bitRate int) (rate, buffer C.int) {
	return C.int(max(1, bitRate/1000)), C.int(max(1, bitRate/1000/burstsPerSecond))
}

type encoder struct {
	handle   *C.x264_t // nil once closed
	pictures video.Reader
	size     image.Point
	count    C.int64_t
	keyframe C.int
}

// Read returns one access unit in Annex B form.
func (e *encoder) Read() ([]byte, func(), error) {
	if e.handle == nil {
		return nil, func() {}, io.EOF
	}
	picture, release, err := e.pictures.Read()
	if err != nil {
		return nil, func() {}, err
	}
	defer release()
	p, ok := picture.(*image.YCbCr)
	if !ok || p.SubsampleRatio != image.YCbCrSubsampleRatio420 || p.Rect.Size() != e.size {
		return nil, func() {}, fmt.Errorf("x264 was started for 4:2:0 pictures of %dx%d", e.size.X, e.size.Y)
	}
	y, cb, cr := (*C.uint8_t)(&p.Y[0]), (*C.uint8_t)(&p.Cb[0]), (*C.uint8_t)(&p.Cr[0])
	unit := C.encode(e.handle, y, cb, cr, C.int(p.YStride), C.int(p.CStride), e.count, e.keyframe)
	e.count, e.keyframe = e.count+1, 0
	if unit.size <= 0 {
		return nil, func() {}, errors.New("x264 could not encode a frame")
	}
	return unsafe.Slice((*byte)(unit.data), unit.size), func() {}, nil
}

func (e *encoder) Controller() codec.EncoderController { return e }

func (e *encoder) ForceKeyFrame() error {
	e.keyframe = 1
	return nil
}

// SetBitRate moves the ceiling from the next frame on, with no keyframe.
func (e *encoder) SetBitRate(bitRate int) error {
	if rate, buffer := kilobits(bitRate); e.handle == nil || C.reconfigure(e.handle, rate, buffer) < 0 {
		return fmt.Errorf("x264 refused %d bit/s", bitRate)
	}
	return nil
}

func (e *encoder) Close() error {
	if e.handle != nil {
		C.close_encoder(e.handle)
		e.handle = nil
	}
	return nil
}
