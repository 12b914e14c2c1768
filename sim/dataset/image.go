package dataset

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io"

	"gainfield/sim"
	"gainfield/sim/figure"
)

var defaultPatch = sim.Shape{Rows: 8, Columns: 8}

// readImage makes a row of each patch, from the top left, row by row.
func (t *Table) readImage(in io.Reader, given format) error {
	const mostMetadata = 64 << 20
	damaged := func(err error) error {
		return fmt.Errorf("the image cannot be read (%w): save it again as PNG or JPEG", err)
	}
	var start bytes.Buffer
	size, _, err := image.DecodeConfig(io.TeeReader(io.LimitReader(in, mostMetadata), &start))
	if err != nil {
		return damaged(err)
	}
	if int64(size.Width)*int64(size.Height) > MaxPixels {
		return fmt.Errorf("the image is %d by %d pixels, and the limit is %d million in all: scale it down", size.Width, size.Height, MaxPixels/1_000_000)
	}
	patch := cmp.Or(given.shape, defaultPatch)
	t.Shape, t.Patches, t.pictures = patch, sim.Shape{Rows: size.Height / patch.Rows, Columns: size.Width / patch.Columns}, true
	if t.Rows = t.Patches.Size(); t.Rows == 0 {
		return fmt.Errorf("the image is %d pixels high and %d wide, too small for a patch of %s: give a smaller --shape", size.Height, size.Width, shapeText(patch))
	}
	if checkSize(t.Rows, patch.Size()) != nil {
		return fmt.Errorf("--shape %s makes %s of %s, and the limits are %s and %s: give another", shapeText(patch), figure.Many(t.Rows, "row"), figure.Many(patch.Size(), "pixel"), grouped(MaxRows), grouped(MaxColumns))
	}
	picture, _, err := image.Decode(io.MultiReader(&start, in))
	if err != nil {
		return damaged(err)
	}
	t.makeColumns(patch.Size())
	grey, corner := greyLevels(picture), picture.Bounds().Min
	for row := range t.Rows {
		left, top := corner.X+row%t.Patches.Columns*patch.Columns, corner.Y+row/t.Patches.Columns*patch.Rows
		for y := range patch.Rows {
			for x, c := range t.Columns[y*patch.Columns:][:patch.Columns] {
				c.cells.add(float64(grey(left+x, top+y)), number)
			}
		}
	}
	t.notes().say("The image is cut into patches of %s pixels, as grey levels from 0 to 255; --shape sets their size.", shapeText(patch))
	if right, bottom := size.Width%patch.Columns, size.Height%patch.Rows; right+bottom > 0 {
		t.notes().say("Cropped %s at the right and %d at the bottom, which fill no patch.", figure.Many(right, "pixel"), bottom)
	}
	return nil
}

// greyLevels returns the luma of each pixel as it would look on white paper.
func greyLevels(picture image.Image) func(x, y int) float32 {
	if p, ok := picture.(*image.YCbCr); ok {
		return func(x, y int) float32 { return float32(p.Y[p.YOffset(x, y)]) }
	}
	pixels := picture.(image.RGBA64Image) // as every image of the two decoders is
	return func(x, y int) float32 {
		p := pixels.RGBA64At(x, y)
		paper := color.Opaque.A - p.A
		return float32((299*uint32(p.R)+587*uint32(p.G)+114*uint32(p.B)+500)/1000+uint32(paper)) / 257
	}
}
