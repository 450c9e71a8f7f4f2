package render

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/image/colornames"
	"golang.org/x/text/width"
)

// cubeLevels are the six strengths of red, green and blue in the terminals' colour cube.
var cubeLevels = [...]int{0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff}

// palette has light tones of that cube. Those that differ most come first.
var palette = [...][3]int{
	{5, 3, 3}, {2, 4, 5}, {5, 5, 2}, {3, 5, 3}, {4, 3, 5}, {5, 3, 1}, {4, 4, 4}, {1, 4, 3}, {5, 4, 5}, {3, 3, 1},
	{2, 2, 5}, {5, 4, 3}, {3, 5, 5}, {5, 2, 4}, {2, 4, 1}, {3, 2, 2}, {1, 3, 4}, {5, 4, 0}, {3, 3, 3}, {5, 2, 1},
}

// emoji are the squares, circles and hearts of each colour.
var emoji = map[string]string{
	"red": "🟥🔴❤", "orange": "🟧🟠🧡", "yellow": "🟨🟡💛", "green": "🟩🟢💚", "blue": "🟦🔵💙",
	"purple": "🟪🟣💜", "saddlebrown": "🟫🟤🤎", "black": "⬛⚫🖤", "white": "⬜⚪🤍",
}

// colorsOf gives each region the colour that its label names, or else one of the palette.
func colorsOf(labels []string) (colors []color.RGBA) {
	for region, label := range labels {
		c, isNamed := namedColor(label)
		if tone := palette[region%len(palette)]; !isNamed {
			c = color.RGBA{R: uint8(cubeLevels[tone[0]]), G: uint8(cubeLevels[tone[1]]), B: uint8(cubeLevels[tone[2]])}
		}
		colors = append(colors, c)
	}
	return colors
}

// namedColor knows the names of CSS, such as "Red" and "sea green", "#ff8800" and emoji.
func namedColor(label string) (color.RGBA, bool) {
	if digits, ok := strings.CutPrefix(label, "#"); ok {
		if rgb, err := hex.DecodeString(digits); err == nil && len(rgb) == 3 {
			return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2]}, true
		}
	}
	name := strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(label))
	for known, signs := range emoji {
		if slices.Contains(strings.Split(signs, ""), name) {
			name = known
		}
	}
	c, ok := colornames.Map[name]
	return c, ok
}

func isDark(c color.RGBA) bool { return 299*int(c.R)+587*int(c.G)+114*int(c.B) < 110_000 }

// terminalStyle has the cube's nearest colour to c behind letters that can be read on it.
func terminalStyle(c color.RGBA, bold bool) string {
	index := 0
	for _, strength := range [...]uint8{c.R, c.G, c.B} {
		level := 0
		for level < 5 && 2*int(strength) > cubeLevels[level]+cubeLevels[level+1] {
			level++
		}
		index = 6*index + level
	}
	return fmt.Sprintf("\x1b[38;5;%d%s;48;5;%dm", either(isDark(c), 231, 16), either(bold, ";1", ""), 16+index)
}

// asCell quotes a label that could pass for a mark, a border or two cells, or command a terminal.
func asCell(label string) string {
	if label == "Q" || label == "#" || strings.ContainsFunc(label, func(c rune) bool {
		return !unicode.IsGraphic(c) || unicode.IsSpace(c) || strings.ContainsRune(`|│┃║[]()<>"'‘’“”‚‛:=,;`, c)
	}) {
		return strconv.QuoteToGraphic(label)
	}
	return label
}

// textWidth returns how many columns of a terminal a printable text takes.
func textWidth(text string) (columns int) {
	for _, c := range text {
		switch kind := width.LookupRune(c).Kind(); {
		case unicode.In(c, unicode.Mn, unicode.Me):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}
