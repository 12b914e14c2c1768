package export

import "math"

type caption struct{ label, note string }

// A gallery sets all its tiles at one size, and grows if they would be too small to read.
type gallery struct {
	captions []caption
	across   int     // tiles in a row, or 0 to choose
	shape    float64 // a tile's height over its width
	least    float64 // of a tile's width
	// axes marks the tiles at the left and at the bottom.
	axes  func(tile size) (x, y axis)
	paint func(s surface, tile box, i int)
}

const tileGap = 12

// arrange returns the number of columns that makes the tiles largest, and their width.
func (g gallery) arrange(room size) (columns int, width float64) {
	const wordsBeside, wordsAbove = 34, 24
	const widest = 408 // that of a plot across the page, so that a strip lines up under one
	n := len(g.captions)
	width = math.Inf(-1)
	if n > 6 {
		room.h *= 1.7
	}
	for c := 1; c <= n; c++ {
		rows := float64((n + c - 1) / c)
		w := min((room.w-wordsBeside+tileGap)/float64(c)-tileGap, (room.h/rows-wordsAbove)/g.shape, widest)
		if g.across == 0 && w > width || c == min(g.across, n) {
			columns, width = c, w
		}
	}
	if width < g.least && g.across == 0 { // as wide as the room, or else about square
		square := math.Sqrt(float64(n) * (g.least*g.shape + wordsAbove) / (g.least + tileGap))
		columns = min(n, max(1, int(room.w/(g.least+tileGap)), int(math.Round(square))))
	}
	return columns, max(width, g.least)
}

func (g gallery) lay(room size) block {
	const narrowestWords, clearance = 64, 3
	columns, width := g.arrange(room)
	tile, n := size{width, width * g.shape}, len(g.captions)
	x, y := g.axes(tile)

	words, most := make([]block, n), size{w: tile.w}
	for i, c := range g.captions {
		w := max(tile.w, narrowestWords)
		words[i] = stack(0, centred, smallStyle.paragraph(c.label, w, centred), asideStyle.paragraph(c.note, w, centred)).words()
		if words[i].h > 0 {
			most = size{max(most.w, words[i].w), max(most.h, words[i].h+clearance)}
		}
	}
	var c collage
	for i := range n {
		corner := point{float64(i%columns) * (most.w + tileGap), float64(i/columns) * (most.h + tile.h + tileGap)}
		c.add(words[i].widened(most.w), corner)
		c.add(block{tile, box{size: tile}, func(s surface, at point) {
			g.paint(s, box{at, tile}, i)
			if i%columns == 0 {
				y.beside(s, box{at, tile})
			}
			if i+columns >= n {
				x.below(s, box{at, tile}, tileGap/4)
			}
		}}, corner.plus((most.w-tile.w)/2, most.h))
	}
	return framed(c.done(), x, y, x.depth(tile.w))
}
