package stream

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"koi/stream/internal/child"
	"koi/stream/internal/yuv"
)

// videoContainers leaves out what else ffmpeg would play: text files, which it
// renders, and playlists, which name other files and URLs.
const videoContainers = "mov,matroska,avi,mpegts,mpeg,mpegvideo,flv,asf,ogg,ivf,nut,mxf,dv,h264,hevc,m4v,mjpeg,jpeg_pipe,mpjpeg,gif"

// videoFilters makes the pictures conform. YUV4MPEG2 has no timestamps, so the
// last three print each frame's own, in microseconds, to the side pipe.
const videoFilters = "crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0," +
	"scale=out_range=tv:out_color_matrix=bt601:flags=bilinear+accurate_rnd+bitexact,format=yuv420p," +
	`settb=AVTB,metadata=add:key=koi:value=1,metadata=print:key=koi:direct=1:file=pipe\\:3`

// ffmpeg exits with 0 after most damage, so its log is the only witness.
var (
	logDamaged   = regexp.MustCompile(`partial file|ended prematurely|Packet corrupt|error while decoding MB|moov atom not found`)
	logOversized = regexp.MustCompile(`Picture size (\d+)x(\d+) (?:exceeds|is invalid)`)
	logNotVideo  = regexp.MustCompile(`not on whitelist|Invalid data found|matches no streams`)
	stampLine    = regexp.MustCompile(`^frame:\d+\s+pts:(\S+)`)
)

// video is a file decoded by an ffmpeg child.
type video struct {
	*child.Process
	path     string
	pipe     *pipe
	stamps   *bufio.Scanner
	cutShort bool          // the container promises more bytes than the file has
	interval time.Duration // the nominal frame time
	origin   time.Duration // the stamp that counts as time 0
	last     time.Duration
}

func openVideo(path string, cutShort bool) (Source, error) {
	process, err := child.Start(context.Background(), "ffmpeg",
		"-nostdin", "-hide_banner", "-loglevel", "warning",
		"-protocol_whitelist", "file", "-format_whitelist", videoContainers,
		"-max_pixels", strconv.Itoa(yuv.MaxSide*yuv.MaxSide), "-fflags", "+discardcorrupt", "-flags", "+bitexact",
		"-i", "file:"+path, "-map", "0:V:0", "-vf", videoFilters,
		"-fps_mode", "passthrough", "-f", "yuv4mpegpipe", "pipe:1")
	if errors.Is(err, exec.ErrNotFound) {
		return nil, about(path, errors.New("reading a video file needs ffmpeg: install it with sudo apt install ffmpeg"))
	}
	if err != nil {
		return nil, about(path, fmt.Errorf("cannot start ffmpeg: %w", err))
	}

	in := bufio.NewReader(process.Stdout)
	header, err := readY4MHeader(in)
	if _, silent := in.Peek(1); silent != nil { // ffmpeg may write a header even when nothing decoded.
		log, _ := process.Wait()
		err = whyNoVideo(log, cutShort)
	}
	if err != nil {
		_ = process.Close()
		return nil, about(path, err)
	}
	return &video{
		Process: process, path: path, cutShort: cutShort,
		pipe: newPipe(in, header.layout), stamps: bufio.NewScanner(process.Side),
		interval: time.Duration(float64(time.Second) / header.rate),
	}, nil
}

func whyNoVideo(log string, cutShort bool) error {
	if size := logOversized.FindStringSubmatch(log); size != nil {
		width, _ := strconv.Atoi(size[1])
		height, _ := strconv.Atoi(size[2])
		if max(width, height) > yuv.MaxSide {
			return yuv.CheckSize(width, height)
		}
	}
	guessed := strings.Contains(log, "detected only with low score") // It went by the extension alone.
	switch {
	case strings.Contains(log, "Unrecognized option"):
		return errors.New("this ffmpeg is too old: install version 5.1 or later")
	case cutShort || logDamaged.MatchString(log) && !guessed:
		return errors.New("the video is truncated or damaged, and no frame of it can be read")
	case guessed || logNotVideo.MatchString(log):
		return errors.New("not a video file: give one such as MP4, MKV or AVI, or a folder of stills")
	case child.LastLine(log) == "":
		return errors.New("the video has no frames")
	}
	return fmt.Errorf("no video can be read from it (ffmpeg: %s)", child.LastLine(log))
}

func (v *video) Read() (Frame, error) {
	frame, err := v.pipe.next()
	if errors.Is(err, io.EOF) || errors.Is(err, errTruncated) {
		return Frame{}, v.ending()
	}
	if err != nil {
		return Frame{}, about(v.path, err)
	}
	stamp, ok := v.nextStamp()
	switch {
	case frame.Index == 0:
		v.origin = stamp
	case ok && stamp-v.origin > v.last:
		v.last = stamp - v.origin
	default: // No stamp, or a clock that restarts where two recordings were joined.
		v.last += v.interval
		if ok {
			v.origin = stamp - v.last
		}
	}
	frame.Time = v.last
	return frame, nil
}

func (v *video) nextStamp() (time.Duration, bool) {
	for v.stamps.Scan() {
		if match := stampLine.FindSubmatch(v.stamps.Bytes()); match != nil {
			micros, err := strconv.ParseInt(string(match[1]), 10, 64)
			return time.Duration(micros) * time.Microsecond, err == nil
		}
	}
	return 0, false
}

func (v *video) ending() error {
	log, err := v.Wait()
	switch {
	case v.cutShort || logDamaged.MatchString(log):
		return about(v.path, fmt.Errorf("the video is truncated or damaged: %d frames could be read", v.pipe.count))
	case err != nil:
		return about(v.path, fmt.Errorf("ffmpeg stopped after %d frames: %s", v.pipe.count, lastWords(log, err)))
	}
	return io.EOF
}

// lastWords is why a child stopped: what it said, or else how it exited.
func lastWords(log string, exit error) string {
	if line := child.LastLine(log); line != "" {
		return line
	}
	if exit != nil {
		return exit.Error()
	}
	return "it gave no reason"
}

// riffOutruns reports an AVI that is shorter than its header says. When the cut
// falls between two frames, ffmpeg says nothing.
func riffOutruns(head []byte, fileSize int64) bool {
	const headerSize, unknown = 8, math.MaxUint32
	declared := binary.LittleEndian.Uint32(head[4:])
	return string(head[:4]) == "RIFF" && declared != unknown && int64(declared)+headerSize > fileSize
}
