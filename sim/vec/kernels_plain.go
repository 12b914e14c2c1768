//go:build !amd64 || purego

package vec

func dots(y, m, x []float32)                         { dotsTwin(y, m, x) }
func wideDots(y []float64, m, x []float32)           { wideDotsTwin(y, m, x) }
func combine(y, from, a, m []float32)                { combineTwin(y, from, a, m) }
func glide(m, v, a, x []float32, keep float32)       { glideTwin(m, v, a, x, keep) }
func miss(e, t, y []float32) float32                 { return missTwin(e, t, y) }
func slope(d, e, y []float32, c float32)             { slopeTwin(d, e, y, c) }
func clampAll(y, x []float32, low, high float32)     { clampTwin(y, x, low, high) }
func logistic(y, x []float32)                        { logisticTwin(y, x) }
func exp(y, x []float32)                             { expTwin(y, x) }
func missSlope(d, t, y []float32, c float32) float32 { return missSlopeTwin(d, t, y, c) }

func gaussians(y, also, m []float32, a, b, c float32) { gaussiansTwin(y, also, m, a, b, c) }

func dotsGlide(y, m, v, a, x []float32, keep float32) { dotsGlideTwin(y, m, v, a, x, keep) }

func glideDots(y, m, v, a, x, next []float32, keep float32) { glideDotsTwin(y, m, v, a, x, next, keep) }

func productTile(y, bias, a, m []float32, pitch, inner, width int) {
	productTileTwin(y, bias, a, m, pitch, inner, width)
}

func crossTile(y, x, m []float32, count, width int) { crossTileTwin(y, x, m, count, width) }
