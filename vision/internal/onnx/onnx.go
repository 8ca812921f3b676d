// Package onnx reads what an ONNX file declares about itself, which OpenCV
// does not tell. The numbers of the fields are those of onnx.proto.
package onnx

import (
	"encoding/binary"
	"errors"
	"slices"
)

// ErrFormat is returned for anything but a whole ONNX model.
var ErrFormat = errors.New("it is not an ONNX file, or it is cut short")

// Model is the outside of a network.
type Model struct {
	Inputs, Outputs []Value
	// External is true if some of the weights are kept in another file.
	External bool
}

// Value is one input or output.
type Value struct {
	Name    string
	Float32 bool
	// Shape has 0 for a size that is left open.
	Shape []int
}

// Read describes the model in a file's bytes.
func Read(file []byte) (Model, error) {
	const (
		modelGraph, modelOpset                           = 7, 8
		graphNode, graphWeights, graphInput, graphOutput = 1, 5, 11, 12
		nodeAttribute, attributeTensor                   = 5, 5
		tensorName, tensorLocation                       = 8, 14
	)
	var r reader
	graph := r.last(file, modelGraph).bytes
	tensors := r.all(graph, graphWeights)
	for _, node := range r.all(graph, graphNode) {
		for _, attribute := range r.all(node.bytes, nodeAttribute) {
			tensors = append(tensors, r.all(attribute.bytes, attributeTensor)...)
		}
	}
	var m Model
	weights := map[string]bool{}
	for _, tensor := range tensors {
		weights[string(r.last(tensor.bytes, tensorName).bytes)] = true
		m.External = m.External || r.last(tensor.bytes, tensorLocation).number != 0
	}
	// Some exporters list the weights among the inputs.
	m.Inputs = slices.DeleteFunc(r.values(graph, graphInput), func(v Value) bool { return weights[v.Name] })
	m.Outputs = r.values(graph, graphOutput)
	if len(graph) == 0 || len(r.all(file, modelOpset)) == 0 || r.broken {
		return Model{}, ErrFormat
	}
	return m, nil
}

func (r *reader) values(graph []byte, tag uint64) (values []Value) {
	const (
		valueName, valueType       = 1, 2
		typeTensor                 = 1
		tensorElement, tensorShape = 1, 2
		shapeDimension, size       = 1, 1
		elementFloat32             = 1
	)
	for _, value := range r.all(graph, tag) {
		tensor := r.last(r.last(value.bytes, valueType).bytes, typeTensor).bytes
		v := Value{Name: string(r.last(value.bytes, valueName).bytes), Float32: r.last(tensor, tensorElement).number == elementFloat32}
		for _, dimension := range r.all(r.last(tensor, tensorShape).bytes, shapeDimension) {
			v.Shape = append(v.Shape, max(int(r.last(dimension.bytes, size).number), 0))
		}
		values = append(values, v)
	}
	return values
}

// field is a protobuf field: a number, or a string or message.
type field struct {
	number uint64
	bytes  []byte
}

// reader picks fields out of protobuf messages, and remembers if one was malformed.
type reader struct{ broken bool }

func (r *reader) last(message []byte, tag uint64) field {
	if fields := r.all(message, tag); len(fields) > 0 {
		return fields[len(fields)-1]
	}
	return field{}
}

func (r *reader) all(message []byte, tag uint64) (fields []field) {
	const varint, fixed64, delimited, fixed32 = 0, 1, 2, 5
	take := func(n uint64) (bytes []byte) {
		if n > uint64(len(message)) {
			r.broken = true
			return nil
		}
		bytes, message = message[:n], message[n:]
		return bytes
	}
	number := func() uint64 {
		v, n := binary.Uvarint(message)
		r.broken = r.broken || n <= 0
		take(uint64(max(n, 0)))
		return v
	}
	for len(message) > 0 && !r.broken {
		var f field
		key := number()
		switch key & 7 {
		case varint:
			f.number = number()
		case delimited:
			f.bytes = take(number())
		case fixed64:
			take(8)
		case fixed32:
			take(4)
		default:
			r.broken = true
		}
		if key>>3 == tag {
			fields = append(fields, f)
		}
	}
	return fields
}
