package cases

import (
	"errors"
	"math"
	"slices"

	"gainfield/sim"
	"gainfield/sim/vec"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Ridge returns the variance that linear methods add to every standardised column of some
// training rows. It keeps them finite where the rows are few, and is otherwise only a guard against rounding.
func Ridge(columns, rows int) float64 {
	if Scarce(columns, rows) {
		return 0.01
	}
	return 1e-6
}

// Scarce reports whether rows are so few beside the columns that a plain linear fit would be largely noise.
func Scarce(columns, rows int) bool { return rows < 3*columns }

// Whitening returns that of the side's components, with its ridge.
func (s *Side) Whitening() (*mat.Dense, error) {
	c, err := s.Components()
	if err != nil {
		return nil, err
	}
	return c.Whitening(Ridge(s.Size(), len(s.train))), nil
}

var errTooLarge = errors.New("the table is too large for this baseline to be worked out in a few seconds")

// Products returns the mean product over the training rows of each number of a
// with each of b: their covariance, unless b is classes.
func Products(a, b *Side) (*mat.Dense, error) {
	const block, mostProducts, mostWork = 256, 4e6, 1e11
	if pairs := float64(a.Size()) * float64(b.Size()); pairs > mostProducts || pairs*float64(len(a.train)) > mostWork {
		return nil, errTooLarge
	}
	x, y, sums := vec.Make(a.Size()*block), vec.Make(b.Size()*block), make([]float32, a.Size()*b.Size())
	means := make([]float64, len(sums))
	for rows := range slices.Chunk(a.train, block) {
		if len(rows) < block {
			clear(x)
		}
		if a.Lay(x, block, rows); a == b {
			y = x
		} else {
			b.Lay(y, block, rows)
		}
		vec.Cross(sums, x, y, block)
		for i, sum := range sums {
			means[i] += float64(sum) / float64(len(a.train))
		}
	}
	return mat.NewDense(a.Size(), b.Size(), means), nil
}

// Components are principal components: those that have any variance, from the greatest down.
type Components struct {
	Variances []float64
	Vectors   *mat.Dense // a row for each
}

// principal works from the columns' products or from the rows', whichever are fewer.
func (s *Side) principal() (*Components, error) {
	const mostEigenvalues, mostWideWork = 1024, 2e9
	rows, columns := len(s.train), s.Size()
	var products, table *mat.Dense
	var err error
	switch {
	case min(rows, columns) > mostEigenvalues || rows < columns && float64(rows*rows)*float64(columns) > mostWideWork:
		return nil, errTooLarge
	case rows >= columns:
		if products, err = Products(s, s); err != nil {
			return nil, err
		}
	default:
		products, table = &mat.Dense{}, s.Table(s.train)
		table.Scale(1/math.Sqrt(float64(rows)), table)
		products.Mul(table, table.T())
	}
	c, err := Eigen(products)
	if err == nil && table != nil {
		var vectors mat.Dense
		vectors.Mul(c.Vectors, table)
		c.Vectors = &vectors
		for i, variance := range c.Variances {
			floats.Scale(1/math.Sqrt(variance), vectors.RawRowView(i))
		}
	}
	return c, err
}

// Eigen returns the components of a covariance matrix.
func Eigen(covariance *mat.Dense) (*Components, error) {
	const rounding = 1e-7 // of float32 sums, against the greatest variance
	n, _ := covariance.Dims()
	var eigen mat.EigenSym
	if data := covariance.RawMatrix().Data; !sim.Finite(data) || !eigen.Factorize(mat.NewSymDense(n, data), true) {
		return nil, errors.New("the covariance has no eigenvectors")
	}
	var c Components
	var vectors []float64
	values, columns := eigen.RawValues(), eigen.RawQ()
	for i := n - 1; i >= 0 && values[i] > max(0, rounding*values[n-1]); i-- {
		c.Variances, vectors = append(c.Variances, values[i]), append(vectors, mat.Col(nil, i, columns)...)
	}
	if vectors == nil {
		return nil, errors.New("nothing varies over the training rows")
	}
	c.Vectors = mat.NewDense(len(c.Variances), n, vectors)
	return &c, nil
}

// Table returns some rows' cases as a matrix.
func (s *Side) Table(rows []int32) *mat.Dense {
	table, z := mat.NewDense(len(rows), s.Size(), nil), make([]float32, s.Size())
	for i, row := range rows {
		s.Case(z, row)
		table.SetRow(i, sim.Converted[float64](z))
	}
	return table
}

// Whitening returns the matrix that takes a case to components of variance 1,
// counting a ridge as part of each one's variance.
func (c *Components) Whitening(ridge float64) *mat.Dense {
	w := mat.DenseCopyOf(c.Vectors)
	for i, variance := range c.Variances {
		floats.Scale(1/math.Sqrt(variance+ridge), w.RawRowView(i))
	}
	return w
}

// A Linear is a fixed linear map of a standardised case. It belongs to one goroutine.
type Linear struct{ weights, x, y []float32 }

// NewLinear returns the map whose outputs have the rows of a matrix as their weights.
func NewLinear(weights mat.Matrix) *Linear {
	outputs, inputs := weights.Dims()
	l := &Linear{vec.Make(outputs * vec.Pad(inputs)), vec.Make(inputs), make([]float32, outputs)}
	for k := range outputs {
		copy(l.weights[k*len(l.x):], sim.Converted[float32](mat.Row(nil, k, weights)))
	}
	return l
}

// Of returns the outputs for a case. They last until the next call.
func (l *Linear) Of(x []float32) []float32 {
	copy(l.x, x)
	vec.Dots(l.y, l.weights, l.x)
	return l.y
}

// LeastSquares returns the weights of the ridge regression of one side on
// another, with a row for each number of the target.
func LeastSquares(inputs, target *Side) (*mat.Dense, error) {
	white, err := inputs.Whitening()
	if err != nil {
		return nil, err
	}
	products, err := Products(target, inputs)
	if err != nil {
		return nil, err
	}
	var whitened, weights mat.Dense // in this order, or there would be a matrix of columns by columns
	whitened.Mul(products, white.T())
	weights.Mul(&whitened, white)
	return &weights, nil
}

// Canonical returns, for two sides, a row of weights for each pair of canonical
// variates, the most correlated first. It takes the sides' whitening matrices and
// their covariance. The first side's largest weight is made positive, so that
// signs hold still from step to step.
func Canonical(white [2]*mat.Dense, covariance mat.Matrix) (weights [2]*mat.Dense, err error) {
	var between, u, v mat.Dense
	var svd mat.SVD
	if between.Product(white[0], covariance, white[1].T()); !sim.Finite(between.RawMatrix().Data) || !svd.Factorize(&between, mat.SVDThin) {
		return weights, errors.New("the two views have no canonical variates")
	}
	svd.UTo(&u)
	svd.VTo(&v)
	weights = [2]*mat.Dense{{}, {}}
	weights[0].Mul(u.T(), white[0])
	weights[1].Mul(v.T(), white[1])
	for k := range svd.Values(nil) {
		if row := weights[0].RawRowView(k); slices.Max(row) < -slices.Min(row) {
			floats.Scale(-1, row)
			floats.Scale(-1, weights[1].RawRowView(k))
		}
	}
	return weights, nil
}
