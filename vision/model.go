package vision

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"koi/models"
	"koi/vision/internal/onnx"
)

const (
	// maxModelBytes has room for a ResNet-18, which is already slow on 64 squares.
	maxModelBytes = 64 << 20
	// The input's side must show a piece, and fit a small computer's memory 64 times.
	minModelSide, maxModelSide = 8, 256
	// maxFeatures bounds the cost of learning, which compares every pair of examples.
	maxFeatures = 2048
	// classes is how many of a row's columns come before the features.
	classes = len(Fit{})
)

// Model is a square classifier that is known to run. The zero value is the
// embedded one. models/README.md says what an owner's own must be.
type Model struct{ own *network }

// network is an ONNX file and the way to run it. Its fields are exported for the trial's gob.
type network struct {
	File   []byte
	Output string
	// Side is the input's width, and Batch the number of crops in one run.
	Side, Batch int
	Manner      manner
}

// LoadModel reads an ONNX file and tries it out. The trial runs in a copy of
// this program, since OpenCV ends the process on a network that it cannot run.
func LoadModel(path string) (Model, error) {
	model, err := loadModel(path)
	if err != nil {
		return Model{}, fmt.Errorf("cannot use the model %s: %w", path, err)
	}
	return model, nil
}

// ID is a hash of the model's bytes. What was learnt with one model means nothing to another.
func (m Model) ID() string {
	sum := sha256.Sum256(m.network().File)
	return fmt.Sprintf("%x", sum[:8])
}

func (m Model) network() network {
	if m.own != nil {
		return *m.own
	}
	return network{File: []byte(models.Squares), Side: cropSide, Batch: 4}
}

func loadModel(path string) (Model, error) {
	file, err := readModel(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	// A copy of the embedded model has its ID, so it must give the same rows.
	if err != nil || string(file) == models.Squares {
		return Model{}, err
	}
	n, batches, err := declared(file)
	if err != nil {
		return Model{}, err
	}
	for _, n.Batch = range batches {
		if n.Manner, err = n.tryApart(); err == nil || errors.Is(err, errSlow) {
			break
		}
	}
	return Model{&n}, err
}

func readModel(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder: name the .onnx file")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Size() == 0:
		return nil, errors.New("the file is empty")
	case info.Size() > maxModelBytes:
		return nil, fmt.Errorf("it is over the limit of %d MiB", maxModelBytes>>20)
	}
	return os.ReadFile(path)
}

// declared checks what a file says of itself, and gives the batch sizes worth trying, best first.
func declared(file []byte) (n network, batches []int, err error) {
	m, err := onnx.Read(file)
	switch {
	case err != nil:
		return n, nil, err
	case m.External:
		return n, nil, errors.New("its weights are external data: export it as one file (in PyTorch, with dynamo=False)")
	case len(m.Inputs) != 1:
		return n, nil, fmt.Errorf("it has %d inputs, not one", len(m.Inputs))
	case len(m.Outputs) != 1:
		return n, nil, fmt.Errorf("it has %d outputs: join the scores and any features into one", len(m.Outputs))
	case !m.Inputs[0].Float32:
		return n, nil, errors.New("its input is not float32")
	}
	shape := m.Inputs[0].Shape
	if len(shape) != 4 || shape[0] > 64 || shape[1] != 3 || shape[2] != shape[3] ||
		shape[2] != 0 && (shape[2] < minModelSide || shape[2] > maxModelSide) {
		return n, nil, fmt.Errorf("its input is %s, not N x 3 x S x S with N up to 64 and S from %d to %d",
			shapeText(shape), minModelSide, maxModelSide)
	}
	n = network{File: file, Output: m.Outputs[0].Name, Side: shape[2]}
	if n.Side == 0 {
		n.Side = cropSide
	}
	if shape[0] == 0 {
		// An export often leaves the batch open and yet reshapes to a batch of one inside.
		return n, []int{64, 1}, nil
	}
	return n, shape[:1], nil
}

func shapeText(shape []int) string {
	if len(shape) == 0 {
		return "of no stated shape"
	}
	sizes := make([]string, len(shape))
	for i, size := range shape {
		if sizes[i] = strconv.Itoa(size); size == 0 {
			sizes[i] = "?"
		}
	}
	return strings.Join(sizes, " x ")
}
