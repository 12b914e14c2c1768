package vec

import "math"

// Every product below is wrapped in float32(), which forbids the compiler to
// fuse it with the following sum on processors that could.

type lanes = [Lanes]float32

func whole(n int) {
	if n%Lanes != 0 {
		panic("vec: a row is not a whole number of lanes")
	}
}

func dotsTwin(y, m, x []float32) {
	whole(len(x))
	m = m[: len(y)*len(x) : len(m)]
	for r := range y {
		row := m[r*len(x):][:len(x)]
		var s0, s1, s2, s3, s4, s5, s6, s7 float32
		for i := 0; i+Lanes <= len(x); i += Lanes {
			w, v := (*lanes)(row[i:]), (*lanes)(x[i:])
			s0 += float32(w[0] * v[0])
			s1 += float32(w[1] * v[1])
			s2 += float32(w[2] * v[2])
			s3 += float32(w[3] * v[3])
			s4 += float32(w[4] * v[4])
			s5 += float32(w[5] * v[5])
			s6 += float32(w[6] * v[6])
			s7 += float32(w[7] * v[7])
		}
		y[r] = ((s0 + s4) + (s2 + s6)) + ((s1 + s5) + (s3 + s7))
	}
}

// Its products are exact, so fusing them with the sums changes nothing.
func wideDotsTwin(y []float64, m, x []float32) {
	whole(len(x))
	m = m[: len(y)*len(x) : len(m)]
	for r := range y {
		row := m[r*len(x):][:len(x)]
		var s0, s1, s2, s3, s4, s5, s6, s7 float64
		for i := 0; i+Lanes <= len(x); i += Lanes {
			w, v := (*lanes)(row[i:]), (*lanes)(x[i:])
			s0 += float64(w[0]) * float64(v[0])
			s1 += float64(w[1]) * float64(v[1])
			s2 += float64(w[2]) * float64(v[2])
			s3 += float64(w[3]) * float64(v[3])
			s4 += float64(w[4]) * float64(v[4])
			s5 += float64(w[5]) * float64(v[5])
			s6 += float64(w[6]) * float64(v[6])
			s7 += float64(w[7]) * float64(v[7])
		}
		y[r] += ((s0 + s4) + (s2 + s6)) + ((s1 + s5) + (s3 + s7))
	}
}

func combineTwin(y, from, a, m []float32) {
	whole(len(y))
	m, from = m[:len(a)*len(y):len(m)], from[:len(y):len(from)]
	for i := 0; i+Lanes <= len(y); i += Lanes {
		f := (*lanes)(from[i:])
		s0, s1, s2, s3, s4, s5, s6, s7 := f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7]
		for r, c := range a {
			w := (*lanes)(m[r*len(y)+i:])
			s0 += float32(c * w[0])
			s1 += float32(c * w[1])
			s2 += float32(c * w[2])
			s3 += float32(c * w[3])
			s4 += float32(c * w[4])
			s5 += float32(c * w[5])
			s6 += float32(c * w[6])
			s7 += float32(c * w[7])
		}
		out := (*lanes)(y[i:])
		out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = s0, s1, s2, s3, s4, s5, s6, s7
	}
}

func outerTwin(m, a, x []float32) {
	whole(len(x))
	m = m[: len(a)*len(x) : len(m)]
	for r, c := range a {
		row := m[r*len(x):][:len(x)]
		for i := 0; i+Lanes <= len(x); i += Lanes {
			w, v := (*lanes)(row[i:]), (*lanes)(x[i:])
			w[0] += float32(c * v[0])
			w[1] += float32(c * v[1])
			w[2] += float32(c * v[2])
			w[3] += float32(c * v[3])
			w[4] += float32(c * v[4])
			w[5] += float32(c * v[5])
			w[6] += float32(c * v[6])
			w[7] += float32(c * v[7])
		}
	}
}

func glideTwin(m, v, a, x []float32, keep float32) {
	if len(v) == 0 {
		outerTwin(m, a, x)
		return
	}
	whole(len(x))
	m, v = m[:len(a)*len(x):len(m)], v[:len(a)*len(x):len(v)]
	for r, c := range a {
		row, speed := m[r*len(x):][:len(x)], v[r*len(x):][:len(x)]
		for i, in := range x {
			s := float32(keep*speed[i]) + float32(c*in)
			speed[i] = s
			row[i] += s
		}
	}
}

func missTwin(e, t, y []float32) float32 {
	whole(len(e))
	t, y = t[:len(e):len(t)], y[:len(e):len(y)]
	for i := range e {
		e[i] = t[i] - y[i]
	}
	var sum [1]float32
	dotsTwin(sum[:], e, e)
	return sum[0]
}

func slopeTwin(d, e, y []float32, c float32) {
	e, y = e[:len(d):len(e)], y[:len(d):len(y)]
	for i := range d {
		d[i] = float32(c*e[i]) * float32(y[i]*(1-y[i]))
	}
}

func clampTwin(y, x []float32, low, high float32) {
	x = x[:len(y):len(x)]
	for i, v := range x {
		y[i] = clamp(v, low, high)
	}
}

// clamp keeps NaN, and the sign of a zero, as the vector instructions do.
func clamp(v, low, high float32) float32 {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}

const (
	log2e = float32(math.Log2E)
	// reach bounds the power of two, so that no result is denormal or infinite.
	reach = 24
	// Adding rounder leaves the nearest integer, with float32's exponent bias,
	// in the low bits of the sum.
	rounder = 1.5*(1<<23) + 127
)

// power returns 2^z for |z| ≤ reach, with a relative error of about 2e-7.
func power(z float32) float32 {
	biased := z + rounder
	f := z - (biased - rounder)
	g := float32(f * f)
	low := 1 + float32(f*.69314697)
	middle := .24022120 + float32(f*.05550713)
	high := .00967554 + float32(f*.00132765)
	p := low + float32(g*(middle+float32(g*high)))
	return float32(p * math.Float32frombits(math.Float32bits(biased)<<23))
}

func logisticTwin(y, x []float32) {
	x = x[:len(y):len(x)]
	for i, v := range x {
		y[i] = 1 / (1 + power(clamp(float32(v*-log2e), -reach, reach)))
	}
}

func expTwin(y, x []float32) {
	x = x[:len(y):len(x)]
	for i, v := range x {
		if z := clamp(float32(v*log2e), -reach, reach); z == -reach {
			y[i] = 0
		} else {
			y[i] = power(z)
		}
	}
}

func dotsGlideTwin(y, m, v, a, x []float32, keep float32) {
	whole(len(y))
	dotsTwin(y[:len(a):len(y)], m, x)
	glideTwin(m, v, a, x, keep)
}

func glideDotsTwin(y, m, v, a, x, next []float32, keep float32) {
	whole(len(y))
	glideTwin(m, v, a, x, keep)
	dotsTwin(y[:len(a):len(y)], m, next[:len(x):len(next)])
}

func missSlopeTwin(d, t, y []float32, c float32) float32 {
	squares := missTwin(d, t, y)
	slopeTwin(d, d, y, c)
	return squares
}

func gaussiansTwin(y, also, m []float32, a, b, c float32) {
	n := len(y)
	whole(n)
	m, also = m[:3*n:len(m)], also[:n:len(also)]
	m0, m1, m2 := m[:n], m[n:][:n], m[2*n:][:n]
	for i := range y {
		y[i] = m0[i] + float32(a*m1[i]) + float32(b*m2[i]) + c
	}
	expTwin(y, y)
	copy(also, y)
}
