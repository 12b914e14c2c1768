package views

import (
	"image/color"
	"math"

	"gainfield/sim/figure"

	"github.com/charmbracelet/x/ansi"
	"github.com/lucasb-eyer/go-colorful"
)

// Colours is how many colours a terminal has.
type Colours int

// The depths of colour. With Text there are no escape codes at all.
const (
	Text Colours = iota
	NoColour
	Colours16
	Colours256
	TrueColour
)

// Glyphs is the set of characters that a terminal's font has.
type Glyphs int

// The glyph sets, from the finest.
const (
	Braille Glyphs = iota
	Blocks
	ASCII
)

// Next returns the following set, going round.
func (g Glyphs) Next() Glyphs { return (g + 1) % (ASCII + 1) }

func (g Glyphs) String() string { return [...]string{"braille", "blocks", "ASCII"}[g] }

// An ink is an entry of a theme's palette.
type ink uint8

const (
	rampLevels   = 32
	signedLevels = 31 // odd, so that zero has its own

	noInk     ink = 0 // the terminal's own colour, and that of figure.Plain
	bandInk       = ink(figure.Sixth) + 1
	gridInk       = bandInk + 1
	darkInk       = gridInk + 1
	lightInk      = darkInk + 1
	rampInk       = lightInk + 1
	signedInk     = rampInk + rampLevels
	greyInk       = signedInk + signedLevels
	inks          = greyInk + rampLevels
)

func toneInk(t figure.Tone) ink { return ink(t) }

// A Theme is a terminal's colours and glyphs. It is never changed once made.
type Theme struct {
	Colours Colours
	Glyphs  Glyphs
	Light   bool // the background is light

	colours [inks]color.Color
	fg, bg  [inks]string // ready escape codes
}

// A shade is one colour on a dark and on a light background, and its stand-ins among 16.
type shade struct {
	dark, light       ansi.IndexedColor
	basic, basicLight color.Color
}

// Blue and orange lead, as they are told apart with every common kind of colour blindness.
var shades = map[ink]shade{
	toneInk(figure.Faint):  {245, 242, ansi.BrightBlack, ansi.BrightBlack},
	toneInk(figure.Good):   {78, 28, ansi.Green, ansi.Green},
	toneInk(figure.Doubt):  {221, 130, ansi.Yellow, ansi.Magenta},
	toneInk(figure.Bad):    {203, 160, ansi.BrightRed, ansi.Red},
	toneInk(figure.First):  {75, 26, ansi.Cyan, ansi.Blue},
	toneInk(figure.Second): {215, 166, ansi.Yellow, ansi.Red},
	toneInk(figure.Third):  {79, 29, ansi.Green, ansi.Green},
	toneInk(figure.Fourth): {212, 162, ansi.BrightMagenta, ansi.Magenta},
	toneInk(figure.Fifth):  {147, 92, ansi.BrightWhite, ansi.Cyan},
	toneInk(figure.Sixth):  {186, 94, ansi.BrightRed, ansi.BrightBlack},
	bandInk:                {235, 255, ansi.BrightBlack, ansi.BrightBlack},
	gridInk:                {240, 248, ansi.BrightBlack, ansi.BrightBlack},
	darkInk:                {16, 16, ansi.Black, ansi.Black},
	lightInk:               {231, 231, ansi.BrightWhite, ansi.BrightWhite},
}

// The ramps rise evenly in lightness. Their 256-colour forms are picked by hand,
// since the nearest of the 256 would put bands of other hues in them.
var (
	rampStops        = []string{"#2c1e5c", "#365c8d", "#21918c", "#5ec962", "#fde725"}
	greyStops        = []string{"#000000", "#ffffff"}
	darkSignedStops  = []string{"#a8dcff", "#2f7ed8", "#2b2b30", "#c8601a", "#ffd29a"}
	lightSignedStops = []string{"#0b3d8c", "#5b9fe0", "#e6e6e6", "#f0953f", "#8c3400"}

	ramp256        = []ansi.IndexedColor{17, 18, 24, 25, 30, 31, 36, 37, 72, 78, 113, 149, 185, 191, 227}
	grey256        = []ansi.IndexedColor{16, 233, 234, 236, 237, 239, 240, 242, 243, 245, 246, 248, 249, 251, 252, 254, 255, 231}
	darkSigned256  = []ansi.IndexedColor{153, 117, 75, 33, 26, 25, 24, 236, 94, 130, 166, 172, 208, 215, 223}
	lightSigned256 = []ansi.IndexedColor{18, 25, 26, 33, 75, 117, 153, 254, 223, 216, 215, 208, 166, 130, 94}
)

// NewTheme makes the theme for a terminal.
func NewTheme(colours Colours, glyphs Glyphs, light bool) *Theme {
	t := &Theme{Colours: colours, Glyphs: glyphs, Light: light}
	if colours < Colours16 {
		return t
	}
	for i, s := range shades {
		switch {
		case colours == Colours16 && light:
			t.colours[i] = s.basicLight
		case colours == Colours16:
			t.colours[i] = s.basic
		case light:
			t.colours[i] = s.light
		default:
			t.colours[i] = s.dark
		}
	}
	if colours >= Colours256 {
		stops, indexed := darkSignedStops, darkSigned256
		if light {
			stops, indexed = lightSignedStops, lightSigned256
		}
		t.fillRamp(t.colours[rampInk:][:rampLevels], rampStops, ramp256)
		t.fillRamp(t.colours[signedInk:][:signedLevels], stops, indexed)
		t.fillRamp(t.colours[greyInk:][:rampLevels], greyStops, grey256)
	}
	for i, c := range t.colours {
		t.fg[i], t.bg[i] = ansi.Style{}.ForegroundColor(c).String(), ansi.Style{}.BackgroundColor(c).String()
	}
	return t
}

func (t *Theme) fillRamp(dst []color.Color, stops []string, indexed []ansi.IndexedColor) {
	if t.Colours != Colours256 {
		blend(dst, stops)
		return
	}
	for i := range dst {
		dst[i] = indexed[round(float64(i*(len(indexed)-1))/float64(len(dst)-1))]
	}
}

// blend fills dst with even steps through the stops.
func blend(dst []color.Color, stops []string) {
	for i := range dst {
		along := float64(i) / float64(len(dst)-1) * float64(len(stops)-1)
		k := min(int(along), len(stops)-2)
		from, _ := colorful.Hex(stops[k]) // the stops are well formed
		to, _ := colorful.Hex(stops[k+1])
		r, g, b := from.BlendLab(to, along-float64(k)).Clamped().RGB255()
		dst[i] = color.RGBA{r, g, b, math.MaxUint8}
	}
}

// LightRamp returns the colours of maps on a light background, from low to
// high, in two or more levels. Of the scale it reads Signed and Grey.
func LightRamp(scale figure.Axis, levels int) color.Palette {
	colours, stops := make(color.Palette, levels), rampStops
	if scale.Signed {
		stops = lightSignedStops
	} else if scale.Grey {
		stops = greyStops
	}
	blend(colours, stops)
	return colours
}

// Colour returns a tone's colour, or nil for the terminal's own.
func (t *Theme) Colour(tone figure.Tone) color.Color { return t.colours[toneInk(tone)] }

// Grid returns the colour of frames and rules, or nil for the terminal's own.
func (t *Theme) Grid() color.Color { return t.colours[gridInk] }

// painted reports whether maps are painted in colour, not drawn in shade characters.
func (t *Theme) painted() bool { return t.Colours >= Colours256 }

// pixelsInCell is how many of a map's pixels stand one above the other in a cell.
func (t *Theme) pixelsInCell() int {
	if t.painted() && t.Glyphs != ASCII {
		return 2
	}
	return 1
}
