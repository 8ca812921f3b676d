package main

import "image"

// pictureSize reads a Baseline sequence parameter set (H.264, 7.3.2.1.1) at the
// start of an RTP payload. The size is in whole macroblocks, before any cropping.
func pictureSize(payload []byte) (size image.Point, ok bool) {
	const typeMask, parameterSet, aggregate, aggregateHeader, baseline = 0x1f, 7, 24, 3, 66
	if len(payload) > aggregateHeader && payload[0]&typeMask == aggregate {
		payload = payload[aggregateHeader:]
	}
	if len(payload) < 4 || payload[0]&typeMask != parameterSet || payload[1] != baseline {
		return image.Point{}, false
	}
	b := bits{data: payload[4:]}
	b.golomb()           // seq_parameter_set_id
	b.golomb()           // log2_max_frame_num_minus4
	if b.golomb() == 0 { // pic_order_cnt_type, which x264 sets to 0 or 2
		b.golomb()
	}
	b.golomb() // max_num_ref_frames
	b.bit()    // gaps_in_frame_num_value_allowed_flag
	size = image.Pt(b.golomb()+1, b.golomb()+1).Mul(16)
	return size, b.at <= 8*len(b.data)
}

// bits reads ones past its end, so that no code is endless.
type bits struct {
	data []byte
	at   int
}

func (b *bits) bit() int {
	at := b.at
	if b.at++; at >= 8*len(b.data) {
		return 1
	}
	return int(b.data[at/8] >> (7 - at%8) & 1)
}

func (b *bits) golomb() int {
	zeros, value := 0, 1
	for b.bit() == 0 {
		zeros++
	}
	for range zeros {
		value = value<<1 | b.bit()
	}
	return value - 1
}
