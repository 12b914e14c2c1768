package views

import "gainfield/sim/figure"

func (p *painter) group(c canvas, g figure.Group) canvas {
	length := c.w
	if g.Stacked {
		length = c.h
	}
	gaps, shares := make([]int, len(g.Parts)), 0.0
	for i, part := range g.Parts {
		switch {
		case i == 0 || g.Stacked && part.Join == "":
		case g.Stacked:
			gaps[i] = 1
		case part.Join == figure.Wires:
			gaps[i] = max(3, c.w/20)
		case part.Join == "":
			gaps[i] = 2
		default:
			gaps[i] = 3
		}
		length -= gaps[i]
		shares += shareOf(part)
	}
	var used, before canvas
	// Equal shares get equal sizes, so that like pictures match. What is left over goes to the first.
	sizes, at := make([]int, len(g.Parts)), 0
	for i, part := range g.Parts {
		sizes[i] = max(0, int(float64(length)*shareOf(part)/shares))
	}
	for _, size := range sizes {
		length -= size
	}
	if len(sizes) > 1 && shareOf(g.Parts[0]) != shareOf(g.Parts[1]) {
		sizes[0] += max(0, length)
	}
	for i, part := range g.Parts {
		size := sizes[i]
		at += gaps[i]
		box, gap := c.part(at, 0, size, c.h), c.part(at-gaps[i], 0, gaps[i], c.h)
		if g.Stacked {
			box, gap = c.part(0, at, c.w, size), c.part(0, at-gaps[i], c.w, gaps[i])
		}
		at += size
		if part.Title != "" && box.h > 2 {
			box.centred(0, part.Title, noInk)
			box = box.part(0, 1, box.w, box.h-1)
		}
		picture := p.body(box, part.Body)
		switch {
		case i == 0:
			used = picture
		case g.Stacked && part.Join != "":
			gap.centred(0, "↓", toneInk(figure.Faint))
		case part.Join == figure.Wires:
			wires(c, before, picture)
		default:
			gap.centred(picture.y-gap.y+picture.h/2, string(part.Join), toneInk(figure.Faint))
		}
		used, before = used.around(picture), picture
	}
	return used
}

func shareOf(part figure.Part) float64 {
	if part.Share > 0 {
		return part.Share
	}
	return 1
}

// wires joins points down the facing edges of two pictures, each to each.
func wires(c, from, to canvas) {
	ends := func(picture canvas) []float64 {
		n := min(max(picture.h/2, 2), 4)
		heights := make([]float64, n)
		for i := range heights {
			heights[i] = float64(4*(picture.y-c.y)) + 1.5 + float64(4*(picture.h-1)*i)/float64(n-1)
		}
		return heights
	}
	gap := c.part(from.x+from.w-c.x, 0, to.x-from.x-from.w, c.h)
	for _, y0 := range ends(from) {
		for _, y1 := range ends(to) {
			gap.trace(1, y0, float64(2*gap.w-2), y1, func(x, y int) {
				if here := gap.at(x>>1, y>>2); here != nil && here.glyph == 0 {
					gap.dot(x, y, gridInk)
				}
			})
		}
	}
}
