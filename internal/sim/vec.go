package sim

import "math"

// vec is a point or direction in millimetres. In the world, the origin is the
// board's centre, x runs towards the h-file, y towards the eighth rank and z up.
type vec struct{ x, y, z float32 }

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) scale(k float32) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float32   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float32     { return sqrt(a.dot(a)) }
func (a vec) unit() vec           { return a.scale(1 / sqrt(a.dot(a)+1e-12)) }

func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

func (a vec) towards(b vec, t float32) vec { return a.add(b.sub(a).scale(t)) }

// turned rotates a anticlockwise about the vertical, by the angle with this sine and cosine.
func (a vec) turned(sin, cos float32) vec { return vec{a.x*cos - a.y*sin, a.x*sin + a.y*cos, a.z} }

// nearestOn is how far along the segment from..to, from 0 to 1, its nearest point to a lies.
func (a vec) nearestOn(from, to vec) float32 {
	along := to.sub(from)
	return clamp(a.sub(from).dot(along) / (along.dot(along) + 1e-9))
}

func sqrt(x float32) float32      { return float32(math.Sqrt(float64(x))) }
func hypot(x, y float32) float32  { return sqrt(x*x + y*y) }
func abs(x float32) float32       { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func sin(x float32) float32       { return float32(math.Sin(float64(x))) }
func atan2(y, x float32) float32  { return float32(math.Atan2(float64(y), float64(x))) }
func mix(a, b, t float32) float32 { return a + (b-a)*t }
func radians(deg float64) float32 { return float32(deg * math.Pi / 180) }

func sincos(x float32) (sin, cos float32) {
	s, c := math.Sincos(float64(x))
	return float32(s), float32(c)
}

// floor and ceil hold above -farthest, and are much cheaper than package math's.
func floor(x float32) int { return int(float64(x)+farthest) - farthest }
func ceil(x float32) int  { return farthest - int(farthest-float64(x)) }

const farthest = 1 << 20

// clamp limits x to between 0 and 1.
func clamp(x float32) float32 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}

// ramp rises smoothly from 0 where x is from to 1 where x is to.
func ramp(from, to, x float32) float32 {
	t := clamp((x - from) / (to - from))
	return t * t * (3 - 2*t)
}
