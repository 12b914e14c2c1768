package docs

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"gainfield/presets"
)

// A block that names neither a model nor a preset to extend is a part of one.
// It is taken to extend what the page's latest whole preset does.
func TestEveryPresetShownLoads(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		extended := ""
		for _, b := range p.blocks {
			if b.language != "toml" || b.notRun {
				continue
			}
			var head struct{ Extends, Model string }
			if err := toml.Unmarshal([]byte(b.text), &head); err != nil {
				t.Fatalf("%v in:\n%s", err, b.text)
			}
			switch {
			case head.Extends != "" || head.Model != "":
				extended = head.Extends
			case extended != "":
				b.text = fmt.Sprintf("extends = %q\n%s", extended, b.text)
			default:
				continue
			}
			if _, err := presets.Read("mine", strings.NewReader(b.text)); err != nil {
				t.Errorf("%v in:\n%s", err, b.text)
			}
		}
	})
}
