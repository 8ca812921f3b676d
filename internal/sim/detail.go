package sim

import (
	"cmp"
	"slices"
	"sort"
	"sync"
)

// shape is a mesh at several levels of detail. Drawing costs by the vertex, and
// a small picture or a soft shadow cannot show most of them.
type shape struct {
	fine *mesh
	// coarse[i] has about edgesMM[i] between its vertices, and is made when first drawn.
	coarse [len(edgesMM)]func() *mesh
}

var edgesMM = [...]float32{1.4, 2, 2.8, 4, 5.6, 8, 11, 16}

// The largest triangles that pass unnoticed on what is drawn afresh each frame.
const (
	carriedEdgePx = 1.4
	handEdgePx    = 3.9
	sleeveEdgePx  = 5.4
)

func newShape(fine *mesh) *shape {
	s, finer := &shape{fine: fine}, func() *mesh { return fine }
	for i, edgeMM := range edgesMM {
		source := finer
		finer = sync.OnceValue(func() *mesh { return source().simplified(edgeMM) })
		s.coarse[i] = finer
	}
	return s
}

// within is the coarsest mesh whose edges are about edgeMM long or less.
func (s *shape) within(edgeMM float32) *mesh {
	for i, coarse := range slices.Backward(s.coarse[:]) {
		if edgesMM[i] <= edgeMM {
			return coarse()
		}
	}
	return s.fine
}

// simplified joins neighbouring vertices that are nearer than edgeMM, the nearest
// first. Joining only along edges keeps fingers apart, and the surface closed.
func (m *mesh) simplified(edgeMM float32) *mesh {
	for _, share := range [...]float32{0.8, 0.9, 1} {
		m = m.paired(share * edgeMM)
	}
	return m.sorted()
}

// paired joins each vertex to at most one neighbour within reachMM.
//
//go:norace
func (m *mesh) paired(reachMM float32) *mesh {
	out := &mesh{}
	becomes := slices.Repeat([]int32{-1}, len(m.vertices))
	for _, t := range m.triangles {
		for i, a := range t {
			if b := t[(i+1)%3]; becomes[a] < 0 && becomes[b] < 0 && m.vertices[a].unlike(&m.vertices[b]) < reachMM {
				becomes[a], becomes[b] = int32(len(out.vertices)), int32(len(out.vertices))
				out.vertices = append(out.vertices, m.vertices[a].midway(&m.vertices[b]))
			}
		}
	}
	for i, v := range m.vertices {
		if becomes[i] < 0 {
			becomes[i], out.vertices = int32(len(out.vertices)), append(out.vertices, v)
		}
	}
	for _, t := range m.triangles {
		if a, b, c := becomes[t[0]], becomes[t[1]], becomes[t[2]]; a != b && b != c && c != a {
			out.triangles = append(out.triangles, [3]int32{a, b, c})
		}
	}
	return out
}

// unlike is the distance between two vertices, stretched where the surface
// bends or changes colour between them, so that creases, rims and nails last longest.
func (v *vertex) unlike(w *vertex) (mm float32) {
	const perBend, perTint = 2, 3
	return v.at.sub(w.at).length() * (1 + perBend*(1-v.normal.dot(w.normal)) + perTint*abs(v.tint.g-w.tint.g))
}

// midway lies on the curve between two vertices, not on the chord, or round things would shrink.
func (v *vertex) midway(w *vertex) vertex {
	normal := v.normal.add(w.normal).unit()
	bulgeMM := v.at.sub(w.at).dot(v.normal.sub(w.normal)) / 8
	return vertex{
		at: v.at.towards(w.at, 0.5).add(normal.scale(bulgeMM)), normal: normal,
		flex: v.flex.towards(w.flex, 0.5), tint: v.tint.towards(w.tint, 0.5), openness: (v.openness + w.openness) / 2,
	}
}

// sorted orders the vertices from +y to -y, and each triangle after its corners, as cut needs.
func (m *mesh) sorted() *mesh {
	order := make([]int32, len(m.vertices))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(m.vertices[b].at.y, m.vertices[a].at.y) })
	out, becomes := &mesh{}, make([]int32, len(order))
	for i, old := range order {
		out.vertices, becomes[old] = append(out.vertices, m.vertices[old]), int32(i)
	}
	for _, t := range m.triangles {
		out.triangles = append(out.triangles, [3]int32{becomes[t[0]], becomes[t[1]], becomes[t[2]]})
	}
	slices.SortFunc(out.triangles, func(a, b [3]int32) int { return int(max(a[0], a[1], a[2]) - max(b[0], b[1], b[2])) })
	return out
}

// cut is the part of a sorted mesh that lies within lengthMM behind its origin.
func (m *mesh) cut(lengthMM float32) mesh {
	vertices := sort.Search(len(m.vertices), func(i int) bool { return m.vertices[i].at.y < -lengthMM })
	triangles := sort.Search(len(m.triangles), func(i int) bool { return int(slices.Max(m.triangles[i][:])) >= vertices })
	return mesh{m.vertices[:vertices], m.triangles[:triangles]}
}
