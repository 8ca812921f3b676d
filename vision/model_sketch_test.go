package vision

import (
	"encoding/binary"
	"math"
	"slices"
)

// sketch is a tiny ONNX model. Its fields are numbered as in onnx.proto.
type sketch struct {
	shape []int
	// graph holds the nodes and weights that lead from x to y.
	graph []byte
}

func (s sketch) file() []byte {
	graph := message(7, s.graph, value(11, "x", s.shape...), value(12, "y", 0, 0))
	return slices.Concat(number(1, 6), graph, message(8, number(2, 11)))
}

func number(tag, v int) []byte {
	return binary.AppendUvarint(binary.AppendUvarint(nil, uint64(tag<<3)), uint64(v))
}

func message(tag int, fields ...[]byte) []byte {
	body := slices.Concat(fields...)
	return append(binary.AppendUvarint(binary.AppendUvarint(nil, uint64(tag<<3|2)), uint64(len(body))), body...)
}

func text(tag int, s string) []byte { return message(tag, []byte(s)) }

// value declares a float tensor, with 0 for an open size.
func value(tag int, name string, shape ...int) []byte {
	var sizes []byte
	for _, size := range shape {
		if size == 0 {
			sizes = append(sizes, message(1, text(2, "n"))...)
		} else {
			sizes = append(sizes, message(1, number(1, size))...)
		}
	}
	return message(tag, text(1, name), message(2, message(1, number(1, 1), message(2, sizes))))
}

func node(operator, output string, inputs ...string) []byte {
	fields := [][]byte{text(2, output), text(4, operator)}
	for _, input := range inputs {
		fields = append(fields, text(1, input))
	}
	return message(1, fields...)
}

func weights(name string, values []float32, shape ...int) []byte {
	raw, _ := binary.Append(nil, binary.LittleEndian, values)
	fields := [][]byte{number(2, 1), text(8, name), message(9, raw)}
	for _, size := range shape {
		fields = append(fields, number(1, size))
	}
	return message(5, fields...)
}

// linear leads from x to output, with the weight of each column at each place in the crop, from 0 to 1.
func linear(output string, side, columns int, weight func(column int, x, y float64) float64) []byte {
	var values []float32
	for i := range 3 * side * side {
		for column := range columns {
			x, y := (float64(i%side)+0.5)/float64(side), (float64(i/side%side)+0.5)/float64(side)
			values = append(values, float32(weight(column, x, y)/float64(3*side*side)))
		}
	}
	return slices.Concat(weights("w", values, 3*side*side, columns), node("Flatten", "flat", "x"), node("MatMul", output, "flat", "w"))
}

// ripples are smooth weights, other for every column, whose features are multiplied by scale.
func ripples(scale float64) func(int, float64, float64) float64 {
	return func(column int, x, y float64) float64 {
		weight := 8 * math.Cos(float64(column%5)*2*x+float64(column)*y)
		if column >= classes {
			weight *= scale
		}
		return weight
	}
}

func plain(batch, side, columns int) sketch {
	return sketch{[]int{batch, 3, side, side}, linear("y", side, columns, ripples(1))}
}
