package presets

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"gainfield/sim"

	"github.com/pelletier/go-toml/v2"
)

// decode reads a preset's TOML. Its errors give the line, and quote it.
func decode(text []byte) (File, error) { return decodeMending(text, 0) }

// typedValue is a line that gives a number or a word as people type them, which TOML may not allow.
var typedValue = regexp.MustCompile(`^([\w.-]+\s*=\s*)([-+−]?[\d.,][\d.,_ \x{a0}\x{202f}]*?\d*(?:[eE][-+]?\d+|[kKM])?|[A-Za-z][\w-]*)\s*(?:#.*)?$`)

func decodeMending(text []byte, mends int) (File, error) {
	const mostMends = 100
	var f File
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&f)
	var unknown *toml.StrictMissingError
	var malformed *toml.DecodeError
	switch {
	case errors.As(err, &unknown):
		line, column := unknown.Errors[0].Position()
		row := bytes.Split(text, []byte("\n"))[line-1]
		return f, fmt.Errorf("%s: %w", where(text, line), unknownKey(unknown.Errors[0].Key(), bytes.Contains(row[:min(column, len(row))], []byte("{"))))
	case errors.As(err, &malformed):
		number, _ := malformed.Position()
		lines := strings.Split(string(text), "\n")
		at := min(max(number, 1), len(lines)) - 1
		line := strings.TrimSpace(lines[at])
		if mends < mostMends && typedValue.MatchString(line) { // the setting reads it, as it would after --set
			lines[at] = typedValue.ReplaceAllString(line, `$1"$2"`)
			if mended, err := decodeMending([]byte(strings.Join(lines, "\n")), mends+1); !strings.HasPrefix(fmt.Sprint(err), where(text, number)+",") {
				return mended, err
			}
		}
		return f, fmt.Errorf("%s, %.80q: %s", where(text, number), line, explain(line, malformed))
	}
	return f, err
}

// explain puts the slips that people make most into their own terms.
func explain(line string, err error) string {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	_, value, assigns := strings.Cut(line, "=")
	value, _, _ = strings.Cut(value, "#")
	value = strings.TrimSpace(value)
	_, notNumber := sim.ParseNumber(value, true)
	switch {
	case strings.Contains(line, "\u00a0"):
		return "it holds a no-break space, as text copied from a web page does: type a plain one"
	case strings.Contains(message, "already"):
		return message
	case strings.ContainsAny(value, "“”‘’") && !strings.HasPrefix(value, `"`):
		return `TOML wants straight quotes: "…"`
	case strings.Contains(message, "[]") && !strings.HasPrefix(value, "["):
		return fmt.Sprintf("a list is wanted here, in square brackets: [%.40s]", value)
	case strings.Contains(message, "cannot decode") || strings.Contains(message, "cannot store"):
		return "this is the wrong kind of value here; `gainfield show` prints a preset to compare with"
	case assigns && notNumber == nil:
		return "TOML wants a number such as 0.5 or 20000: a digit on each side of a decimal point, and no commas"
	case assigns && value != "" && !strings.ContainsAny(value[:1], `"'[{`):
		return fmt.Sprintf("TOML wants quotes around words: %.40q", value)
	}
	return message
}

// unknownKey names the nearest key of those that the format has there.
func unknownKey(path toml.Key, braced bool) error {
	name := path[len(path)-1]
	for _, kind := range Models() {
		switch _, err := kind.Setting(name); {
		case err != nil:
		case braced:
			return fmt.Errorf("%s is a setting: in a run, write set = { %[1]s = … }", name)
		case len(path) == 1:
			return fmt.Errorf("%s is a setting: put it under a line that reads [settings]", name)
		}
	}
	if strings.EqualFold(name, "seed") {
		return errors.New("a preset has no seed: give it as --seed")
	}
	table := path[:len(path)-1]
	if _, err := sim.FindName("key", path[0], keysUnder(reflect.TypeFor[File](), nil)); err != nil && len(table) > 0 {
		return err // the slip is in the table's name
	}
	keys := keysUnder(reflect.TypeFor[File](), table)
	if strings.EqualFold(name, "text") && slices.Contains(keys, "say") {
		return errors.New(`no key "text": a step's words are its "say"`)
	}
	if braced { // the path leaves out the key that the braces belong to
		var inner []string
		for _, key := range keys {
			inner = append(inner, keysUnder(reflect.TypeFor[File](), append(slices.Clip(table), key))...)
		}
		if slices.Sort(inner); inner != nil {
			keys = slices.Compact(inner)
		}
	}
	_, err := sim.FindName("key", name, keys)
	if err == nil {
		return fmt.Errorf("the key %q is out of place, or wants underscores", strings.Join(path, "."))
	}
	return err
}

// keysUnder lists the keys of the table at a path in a value of the given type.
func keysUnder(t reflect.Type, path []string) []string {
	switch {
	case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice:
		return keysUnder(t.Elem(), path)
	case t.Kind() == reflect.Map:
		return keysUnder(t.Elem(), path[min(1, len(path)):])
	case t.Kind() != reflect.Struct:
		return nil
	}
	var keys []string
	for _, field := range reflect.VisibleFields(t) {
		key, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		if len(path) > 0 && strings.EqualFold(key, path[0]) {
			return keysUnder(field.Type, path[1:])
		}
		keys = append(keys, key)
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}
