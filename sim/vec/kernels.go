package vec

// Dots sets y[r] to the dot product of row r of m with x.
func Dots(y, m, x []float32) { dots(y, m, x) }

// WideDots adds to y[r] the dot product of row r of m with x, taken in float64,
// in which every product is exact. It is for sums that will nearly cancel.
func WideDots(y []float64, m, x []float32) { wideDots(y, m, x) }

// Combine sets y to from + Σ a[r]·(row r of m), adding the rows in order.
// y may be from itself and, if there is one row, m.
func Combine(y, from, a, m []float32) { combine(y, from, a, m) }

// Outer adds a[r]·x to row r of m.
func Outer(m, a, x []float32) { outer(m, a, x) }

// Glide is Outer with momentum: it sets row r of the velocities v to
// keep·(that row) + a[r]·x, and adds the result to row r of m.
func Glide(m, v, a, x []float32, keep float32) { glide(m, v, a, x, keep) }

// Miss sets e to t − y and returns the sum of its squares.
func Miss(e, t, y []float32) float32 { return miss(e, t, y) }

// Slope sets d to c·e·y·(1−y): an error taken back through a logistic unit
// whose activity is y.
func Slope(d, e, y []float32, c float32) { slope(d, e, y, c) }

// Clamp sets y to x, held between low and high. NaN stays NaN.
func Clamp(y, x []float32, low, high float32) { clampAll(y, x, low, high) }

// Logistic sets y to 1/(1+exp(−x)), within 2e-7. It gives exactly ½ at 0 and
// never quite 0. NaN stays NaN.
func Logistic(y, x []float32) { logistic(y, x) }

// Exp sets y to exp(x), within 2e-6 of its size. Results below 2⁻²⁴ become 0,
// which keeps Gaussian tails free of slow denormals, and results above 2²⁴
// become 2²⁴. NaN stays NaN.
func Exp(y, x []float32) { exp(y, x) }
