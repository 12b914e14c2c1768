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
