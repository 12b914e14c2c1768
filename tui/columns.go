package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gainfield/presets"
	"gainfield/sim"
	"gainfield/sim/dataset"
	"gainfield/sim/figure"
	"gainfield/tui/store"
	"gainfield/views"
)

// A role is what a column is for.
type role string

const (
	unused     role = ""
	inputRole  role = "input"
	otherRole  role = "other"
	targetRole role = "target"
	keyRole    role = "key"
)

// A spot is a column of the first file or of the other.
type spot struct{ file, column int }

// columns is the screen on which columns are given their roles. All that it
// changes is the flags, so a command can do the same.
type columns struct {
	*intake
	spots           []spot
	selected, first int

	tried   presets.DataFlags // the flags that data and refusal are, or will be, of
	trying  *task
	data    *sim.Data
	refusal error
	eager   bool // to train as soon as the data is ready
}

func newColumns(i *intake) *columns {
	c := &columns{intake: i}
	c.list()
	return c
}

func (c *columns) list() {
	c.spots, c.tried = nil, presets.DataFlags{}
	for file, table := range c.Tables {
		for i := 0; table != nil && i < len(table.Columns); i++ {
			c.spots = append(c.spots, spot{file, i})
		}
	}
	c.move(0)
}

func (c *columns) move(down int) { c.selected = max(0, min(c.selected+down, len(c.spots)-1)) }

func (c *columns) column(s spot) *dataset.Column { return c.Tables[s.file].Columns[s.column] }

// last is the file that the other view is in.
func (c *columns) last() int { return c.spots[len(c.spots)-1].file }

// roles returns what the flags make of each column, and of those that they leave to be chosen by rule.
func (c *columns) roles() map[spot]role {
	roles := map[spot]role{}
	give := func(r role, file int, list string, byRule bool) {
		chosen, _ := c.Tables[file].Select(list) // a faulty list marks nothing, and the refusal says why
		for i, column := range c.Tables[file].Columns {
			if list == "" && byRule && column.LeftOut() == "" && roles[spot{file, i}] == unused {
				chosen = append(chosen, i)
			}
		}
		for _, i := range chosen {
			roles[spot{file, i}] = r
		}
	}
	give(targetRole, c.last(), c.Flags.Target, false)
	for file := range c.last() + 1 {
		give(keyRole, file, c.Flags.Key, false)
	}
	give(otherRole, c.last(), c.Flags.OtherColumns, c.last() == 1 && c.need() == sim.TwoViews)
	if c.data == nil || c.trying.running || c.Flags.Columns != "" {
		give(inputRole, 0, c.Flags.Columns, true)
		return roles
	}
	for _, column := range c.data.First.Columns { // the rule also leaves out a copy of the target
		roles[spot{0, column.Place - 1}] = inputRole
	}
	return roles
}

// assign gives some columns a role, or takes it away if the first has it, and writes the flags anew.
func (c *columns) assign(r role, spots ...spot) {
	roles := c.roles()
	if roles[spots[0]] == r {
		r = unused
	}
	for s, old := range roles {
		if old == r && (r == targetRole || r == keyRole) {
			if delete(roles, s); c.Flags.Columns == "" && s.file == 0 && c.column(s).LeftOut() == "" {
				roles[s] = inputRole
			}
		}
	}
	byRule := c.Flags.Columns == "" && r != inputRole && (r != unused || roles[spots[0]] != inputRole)
	for _, s := range spots {
		roles[s] = r
	}
	list := func(r role, file int) string {
		var chosen []int
		for _, s := range c.spots {
			if s.file == file && roles[s] == r {
				chosen = append(chosen, s.column)
			}
		}
		return spell(c.Tables[file], chosen)
	}
	if inputs := list(inputRole, 0); inputs == "" && !byRule {
		c.notice = notice{figure.Doubt, "At least one column must be an input: choose another first."}
		return
	} else if !byRule {
		c.Flags.Columns = inputs
	}
	c.Flags.OtherColumns, c.Flags.Target, c.Flags.Key = list(otherRole, c.last()), list(targetRole, c.last()), list(keyRole, 0)
}

// spell writes some columns, in order, as a flag takes them: a few by name, and many as ranges.
func spell(t *dataset.Table, chosen []int) string {
	const mostNames = 8
	var items []string
	for from := 0; from < len(chosen); {
		to := from + 1
		for len(chosen) > mostNames && to < len(chosen) && chosen[to] == chosen[to-1]+1 {
			to++
		}
		item := t.Columns[chosen[from]].Ref()
		if to > from+1 {
			item = fmt.Sprintf("@%d-%d", chosen[from]+1, chosen[to-1]+1)
		}
		items, from = append(items, item), to
	}
	return strings.Join(items, ",")
}

func (c *columns) toggle() {
	if s := c.spots[c.selected]; s.file == 0 {
		c.assign(inputRole, s)
	} else if c.need() == sim.TwoViews {
		c.assign(otherRole, s)
	}
}

// second gives the selected column the role of target or of the other view.
func (c *columns) second(r role) {
	if s := c.spots[c.selected]; s.file == c.last() {
		c.assign(r, s)
	} else {
		c.notice = notice{figure.Doubt, "With two files, this must be a column of the second."}
	}
}

func (c *columns) actions() []action {
	moves := arrows([2]string{}, [2]string{"previous column", "next column"}, func(_, down int) { c.move(down) })
	all := []action{moves[0], moves[1], bind("space", "use the column, or leave it out", c.toggle).inFooter("use")}
	switch c.need() {
	case sim.AndTarget:
		all = append(all, bind("t", "make it the target", func() { c.second(targetRole) }).inFooter("target"),
			bind("T", "take the target as a number, or as a class", func() { c.Flags.TargetType = next(c.Flags.TargetType, "number", "class") }))
	case sim.TwoViews:
		all = append(all, bind("o", "put it in the other view", func() { c.second(otherRole) }).inFooter("other view"))
	}
	all = append(all, bind("enter", "go on to train", func() { c.eager = true }).inFooter("train"), bind("esc", "choose another file", c.chooseFile).inFooter("back"))
	if c.need() != sim.OneView {
		all = append(all, bind("f", "add a second file", c.addFile).inFooter("second file"))
	}
	if c.last() == 1 {
		all = append(all, bind("K", "pair the files by this column", func() { c.pairBy(c.column(c.spots[c.selected]).Ref()) }).inFooter("key"))
	}
	reread := func(change func(*dataset.Format)) {
		flags := c.Flags
		change(&flags.Format)
		c.read(flags, c.list)
	}
	all = append(all,
		bind("c", "type the columns", func() { c.askList("Columns, as in a,b,@5-9:", &c.Flags.Columns, 0) }).inFooter("type columns"),
		bind("H", "the first row is a header, or is not", func() { reread(func(f *dataset.Format) { f.Header = next(f.Header, "yes", "no") }) }),
		bind("D", "the decimal mark is a point, or a comma", func() { reread(func(f *dataset.Format) { f.Decimal = next(f.Decimal, "point", "comma") }) }),
		bind("S", "draw rows as pictures", func() {
			c.ask("Shape, as in 16x15:", c.Flags.Shape, func(text string) error {
				reread(func(f *dataset.Format) { f.Shape = strings.TrimSpace(text) })
				return nil
			})
		}))
	if c.need() == sim.TwoViews {
		all = append(all, bind("O", "type the other view's columns", func() { c.askList("Other columns:", &c.Flags.OtherColumns, c.last()) }))
	}
	return group("Choosing columns", append(all, leaps(c.height, c.move)...)...)
}

// next goes round from no choice through some.
func next(now string, choices ...string) string {
	return append(choices, "")[(slices.Index(choices, now)+1)%(len(choices)+1)]
}

func (c *columns) pairBy(name string) {
	if c.Flags.Key == name {
		name = ""
	}
	c.Flags.Key = name
}

func (c *columns) askList(question string, flag *string, file int) {
	c.ask(question, *flag, func(list string) (err error) {
		if list = strings.TrimSpace(list); list != "" {
			_, err = c.Tables[file].Select(list)
		}
		if err == nil {
			*flag = list
		}
		return err
	})
}

func (c *columns) addFile() {
	folder := c.env.Store.Home()
	if c.files != nil {
		folder = c.files.folder
	}
	c.browse(&browser{
		title: c.preset.Name + ": choose the second file", back: func() { c.screen = c },
		take: func(file store.File) {
			flags := c.Flags
			flags.OtherData, flags.OtherColumns, flags.Target, flags.Key = file.Path, "", "", ""
			c.read(flags, func() {
				c.screen, c.selected = c, len(c.Tables[0].Columns)
				c.list()
			})
		},
	}, folder)
}

// missing says what has still to be chosen, if anything.
func (c *columns) missing() string {
	switch {
	case !c.Flags.Lacks(c.need()):
		return ""
	case c.need() == sim.AndTarget:
		return "Move to the column that is to be predicted, and press t."
	}
	return "Press o on each column of the other view, or f if that is in a second file."
}

// settle tries the flags whenever they have changed, and trains once that is asked for and can be done.
func (c *columns) settle() {
	if flags, tables := c.Flags, c.Tables; flags != c.tried {
		c.trying.stop()
		c.tried = flags
		c.trying = c.begin(func(_ context.Context, report func(func())) error {
			data, err := flags.Choose(c.need(), tables[0], tables[1])
			report(func() { c.data, c.refusal = data, err })
			return nil
		})
	}
	if !c.eager || c.trying.running {
		return
	}
	switch c.eager = false; {
	case c.missing() != "":
		c.notice = notice{figure.Doubt, c.missing()}
	case c.refusal != nil:
		c.refuse(c.refusal)
	default:
		preset, err := c.preset.On(c.data)
		if err == nil {
			err = c.train(preset)
		}
		if c.refuse(err); err == nil {
			c.screen.settle()
		}
	}
}

func (c *columns) view() []string {
	return c.twoPanes(c.preset.Name+": choose the columns", c.listView, c.detail)
}

func (c *columns) listView(at rect) []string {
	const roleWidth, leastForSummary = 7, 44
	tones := map[role]figure.Tone{inputRole: figure.First, otherRole: figure.Second, targetRole: figure.Second, keyRole: figure.Third}
	roles, lines := c.roles(), make([]string, len(c.spots))
	for i := max(0, c.selected-at.h); i < min(c.selected+at.h, len(lines)); i++ { // no others can be in view
		s := c.spots[i]
		name, r := views.Safe(c.column(s).Name), roles[s]
		if c.last() == 1 {
			name = c.faint([]string{"1 ", "2 "}[s.file]) + name
		}
		if lines[i] = views.Fit(c.say(tones[r], string(r)), roleWidth) + name; r == unused {
			lines[i] = views.Fit(c.faint("·"), roleWidth) + name
		}
		if at.w >= leastForSummary {
			lines[i] = views.Fit(lines[i], at.w*9/20) + " " + c.faint(c.column(s).Summary())
		}
	}
	return c.menu("Columns", lines, at, c.selected, &c.first, c.move, c.toggle)
}

// detail shows the rows from the selected column on, and what would be read.
func (c *columns) detail(at rect) []string {
	s := c.spots[c.selected]
	lines := c.paragraph(figure.Plain, c.column(s).Name+": "+c.column(s).Summary()+".", at.w-4)
	switch {
	case c.missing() != "":
		lines = append(lines, c.paragraph(figure.Good, c.missing(), at.w-4)...)
	case c.refusal != nil:
		lines = append(lines, c.paragraph(figure.Bad, c.refusal.Error(), at.w-4)...)
	case c.data != nil:
		lines = append(lines, c.paragraph(figure.Good, "Press enter to train.", at.w-4)...)
		for _, warnings := range []bool{true, false} {
			for _, note := range c.data.Notes {
				if note.Warning == warnings {
					lines = append(lines, c.paragraph(map[bool]figure.Tone{true: figure.Doubt, false: figure.Faint}[warnings], note.Text, at.w-4)...)
				}
			}
		}
	}
	const leastForRows = 6
	below := min(max(len(lines)+2, at.h*2/5), max(at.h-leastForRows, at.h/2))
	return append(c.glimpse(c.Tables[s.file], max(0, s.column-at.w/40), rect{w: at.w, h: at.h - below}), c.box("What will be read", indent(lines), at.w, below, false)...)
}
