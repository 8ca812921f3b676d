package vision

import "math"

const (
	// likeness is the distance between traits at which two squares stop counting as alike.
	likeness = 1.5
	// damping is the ridge: it keeps one odd example from bending the fit.
	damping = 0.05
)

// example is a square whose content is known.
type example struct {
	traits []float32
	// miss is the truth less the classifier's guess.
	miss Fit
}

func (seen *appearance) example(content Content) example {
	e := example{traits: seen.traits}
	for c, guess := range seen.guess {
		e.miss[c] = -guess
	}
	e.miss[content]++
	return e
}

// ridge is a kernel ridge regression of the classifier's misses. Far from every
// example it predicts no miss, so the classifier's own opinion stands.
type ridge struct {
	examples []example
	weights  []Fit
	// factor is the lower Cholesky factor of the damped kernel matrix.
	factor [][]float64
}

func kernel(a, b []float32) float64 {
	if len(a) != len(b) {
		return 0 // they are of different classifiers
	}
	var sum float32
	for i, v := range a {
		sum += (v - b[i]) * (v - b[i])
	}
	return math.Exp(-float64(sum) / (2 * likeness * likeness))
}

func fitRidge(examples []example) ridge {
	r := ridge{examples: examples, weights: make([]Fit, len(examples)), factor: make([][]float64, len(examples))}
	for i, e := range examples {
		row := make([]float64, i+1)
		for j := range i {
			row[j] = (kernel(e.traits, examples[j].traits) - dot(row[:j], r.factor[j])) / r.factor[j][j]
		}
		row[i] = math.Sqrt(1 + damping - dot(row[:i], row))
		r.factor[i] = row
	}
	column := make([]float64, len(examples))
	for c := range len(Fit{}) {
		for i, e := range examples {
			column[i] = e.miss[c]
		}
		for i, w := range r.solve(column) {
			r.weights[i][c] = w
		}
	}
	return r
}

// solve divides x by the damped kernel matrix, in place.
func (r ridge) solve(x []float64) []float64 {
	for i, row := range r.factor {
		x[i] = (x[i] - dot(row[:i], x)) / row[i]
	}
	for i := len(x) - 1; i >= 0; i-- {
		x[i] /= r.factor[i][i]
		for j, f := range r.factor[i][:i] {
			x[j] -= f * x[i]
		}
	}
	return x
}

func (r ridge) predict(traits []float32) (miss Fit) {
	for i, e := range r.examples {
		k := kernel(traits, e.traits)
		for c, w := range r.weights[i] {
			miss[c] += k * w
		}
	}
	return miss
}

// predictWithout is what the other examples alone would predict for example i.
func (r ridge) predictWithout(i int) Fit {
	column := make([]float64, len(r.examples))
	column[i] = 1
	inverse, miss := r.solve(column)[i], r.examples[i].miss
	for c, w := range r.weights[i] {
		miss[c] -= w / inverse
	}
	return miss
}

func dot(a, b []float64) (sum float64) {
	for i, v := range a {
		sum += v * b[i]
	}
	return sum
}
