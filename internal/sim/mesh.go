package sim

// mesh is a surface of triangles so small that lighting their corners is enough.
type mesh struct {
	vertices []vertex
	// triangles run anticlockwise, seen from outside.
	triangles [][3]int32
}

type vertex struct {
	at, normal vec
	// flex is how far the vertex moves when the hand closes fully.
	flex     vec
	tint     rgb
	openness float32
}

func (m *mesh) addQuad(a, b, c, d int32) {
	m.triangles = append(m.triangles, [3]int32{a, b, c}, [3]int32{a, c, d})
}

// lattice holds a field's values at evenly spaced points, x varying fastest.
type lattice struct {
	origin       vec
	stepMM       float32
	size, stride [3]int
	distances    []float32
}

//go:norace
func sampleField(solid field, low, high vec, stepMM float32) *lattice {
	span := high.sub(low).scale(1 / stepMM)
	nx, ny, nz := ceil(span.x)+1, ceil(span.y)+1, ceil(span.z)+1
	l := &lattice{low, stepMM, [3]int{nx, ny, nz}, [3]int{1, nx, nx * ny}, make([]float32, nx*ny*nz)}
	for row := range ny * nz {
		var distance float32
		valid := 0 // far from the surface only the sign matters, and it holds for several steps
		for x := range nx {
			if valid--; valid < 0 {
				distance = solid(low.add(vec{float32(x), float32(row % ny), float32(row / ny)}.scale(stepMM)))
				valid = int(0.7*abs(distance)/stepMM) - 1
			}
			l.distances[row*nx+x] = distance
		}
	}
	return l
}

// crossing is the mean of the places where the surface cuts the edges of the cell at index i.
//
//go:norace
func (l *lattice) crossing(i int) (offset vec, crossed bool) {
	var corners [8]float32
	inside := 0
	for c := range corners {
		corners[c] = l.distances[i+c&1+c>>1&1*l.stride[1]+c>>2*l.stride[2]]
		if corners[c] < 0 {
			inside++
		}
	}
	if inside == 0 || inside == len(corners) {
		return vec{}, false
	}
	place := func(c int) vec { return vec{float32(c & 1), float32(c >> 1 & 1), float32(c >> 2)} }
	var cuts float32
	for a := range corners {
		for axis := range 3 {
			if b := a | 1<<axis; (corners[a] < 0) != (corners[b] < 0) {
				offset = offset.add(place(a).towards(place(b), corners[a]/(corners[a]-corners[b])))
				cuts++
			}
		}
	}
	return offset.scale(1 / cuts), true
}

// meshOf wraps the solid between low and high in a surface net: a vertex in
// each cell that the surface crosses, and a quad round each edge that it cuts.
//
//go:norace
func meshOf(solid field, low, high vec, stepMM float32) *mesh {
	l, m := sampleField(solid, low, high, stepMM), &mesh{}
	vertexIn := make([]int32, len(l.distances))
	for z := range l.size[2] - 1 {
		for y := range l.size[1] - 1 {
			for x := range l.size[0] - 1 {
				i := x + y*l.stride[1] + z*l.stride[2]
				offset, crossed := l.crossing(i)
				if !crossed {
					continue
				}
				at := l.origin.add(offset.add(vec{float32(x), float32(y), float32(z)}).scale(l.stepMM))
				normal := solid.slope(at, 0.3*stepMM)
				at = at.sub(normal.scale(solid(at)))
				vertexIn[i] = int32(len(m.vertices))
				m.vertices = append(m.vertices, vertex{at: at, normal: normal, tint: neutral, openness: solid.openness(at, normal, 6*stepMM)})
				if x > 0 && y > 0 && z > 0 {
					m.stitch(l, vertexIn, i)
				}
			}
		}
	}
	return m
}

// stitch joins the vertex in cell i to those of the cells before it.
func (m *mesh) stitch(l *lattice, vertexIn []int32, i int) {
	inside := l.distances[i] < 0
	for axis, along := range l.stride {
		if inside == (l.distances[i+along] < 0) {
			continue
		}
		u, v := l.stride[(axis+1)%3], l.stride[(axis+2)%3]
		if !inside {
			u, v = v, u
		}
		m.addQuad(vertexIn[i], vertexIn[i-u], vertexIn[i-u-v], vertexIn[i-v])
	}
}
