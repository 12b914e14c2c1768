package tui

import (
	"math"

	"gainfield/presets"
)

// A slot is where a panel goes, and on which screenful of its page.
type slot struct {
	name string
	rect
	screen int
}

// arrange fits a page's rows into an area. A row whose panels would be too
// narrow is broken, and rows that would be too low go to further screenfuls.
func arrange(page [][]presets.Panel, area, least rect) []slot {
	var rows [][]presets.Panel
	for _, row := range page {
		for len(row) > 0 {
			n := max(1, min(len(row), area.w/least.w))
			rows, row = append(rows, row[:n]), row[n:]
		}
	}
	perScreen := max(1, area.h/least.h)
	var slots []slot
	for first := 0; first < len(rows); first += perScreen {
		some := rows[first:min(first+perScreen, len(rows))]
		for r, row := range some {
			top, bottom := area.h*r/len(some), area.h*(r+1)/len(some)
			x := area.x
			for i, w := range widths(row, area.w, least.w) {
				slots = append(slots, slot{row[i].Name, rect{x, area.y + top, w, bottom - top}, first / perScreen})
				x += w
			}
		}
	}
	return slots
}

// widths shares a width out by the panels' shares, made as much more even as it
// takes to give each the least.
func widths(row []presets.Panel, total, least int) []int {
	sum, smallest := 0.0, math.Inf(1)
	for _, p := range row {
		sum, smallest = sum+p.Share, min(smallest, p.Share)
	}
	even, narrowest := float64(total)/float64(len(row)), float64(total)*smallest/sum
	evenness := 0.0
	if narrowest < float64(least) && narrowest < even {
		evenness = min(1, (float64(least)-narrowest)/(even-narrowest))
	}
	all, edge, taken := make([]int, len(row)), 0.0, 0
	for i, p := range row {
		edge += evenness*even + (1-evenness)*float64(total)*p.Share/sum
		all[i] = int(math.Round(edge)) - taken
		taken += all[i]
	}
	return all
}

// The least size of a tile in a grid, and the most in a row.
const leastTileWidth, leastTileHeight, mostAcross = 25, 9, 4

func tilesAcross(width int) int { return max(1, min(width/leastTileWidth, mostAcross)) }

// grid fills an area with the screenful of n tiles that holds the selected one.
func grid(at rect, n, selected int, tile func(i int, at rect) []string) []string {
	across := tilesAcross(at.w)
	down := max(1, min(at.h/leastTileHeight, (n+across-1)/across))
	first := selected / (across * down) * (across * down)
	var rows []string
	for r := range down {
		var band []string
		for c := range across {
			x, y := at.w*c/across, at.h*r/down
			place := rect{at.x + x, at.y + y, at.w*(c+1)/across - x, at.h*(r+1)/down - y}
			if i := first + r*across + c; i < n {
				band = beside(band, tile(i, place))
			} else {
				band = beside(band, block(nil, place.w, place.h))
			}
		}
		rows = append(rows, band...)
	}
	return rows
}
