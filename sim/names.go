package sim

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Find returns the item of the given name, ignoring letter case and the
// difference between hyphens, underscores and spaces. Failing that, its error
// offers the nearest name, or all of them; what says what the items are.
func Find[T any](what, name string, items []T, nameOf func(T) string) (T, error) {
	names := make([]string, len(items))
	want := plain(name)
	for i, item := range items {
		names[i] = nameOf(item)
		if plain(names[i]) == want {
			return item, nil
		}
	}
	var none T
	if near := nearest(want, names); near != "" {
		return none, fmt.Errorf("no %s %q: did you mean %q?", what, name, near)
	}
	if len(names) == 0 {
		return none, fmt.Errorf("no %s %q: there are none here", what, name)
	}
	return none, fmt.Errorf("no %s %q: choose from %s", what, name, strings.Join(names, ", "))
}

// FindName is Find for a list of names.
func FindName(what, name string, names []string) (string, error) {
	return Find(what, name, names, func(s string) string { return s })
}

func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == ' ' {
			return '_'
		}
		return r
	}, strings.ToLower(strings.TrimSpace(name)))
}

// nearest returns the name that is a slip of the fingers away, or else one that
// contains the wanted name or is contained in it.
func nearest(want string, names []string) string {
	const longest = 64
	if want == "" || len(want) > longest {
		return ""
	}
	letters := utf8.RuneCountInString(want)
	best, least := "", letters/4+3
	for _, name := range names {
		d := levenshtein.ComputeDistance(want, plain(name))
		if swapped := d == least && best != "" && len(name) == len(want) && len(best) != len(want); (d < least || swapped) && d < letters {
			best, least = name, d
		}
	}
	if least <= 2 {
		return best
	}
	for _, name := range names {
		if len(want) > 2 && (strings.Contains(plain(name), want) || strings.Contains(want, plain(name))) {
			return name
		}
	}
	return best
}
