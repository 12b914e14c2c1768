package docs

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// A page is what the tests need of a Markdown file.
type page struct {
	path    string
	blocks  []block
	links   []string
	anchors []string
}

// A block is fenced text, with what a comment just before it says.
type block struct {
	language, text string
	notRun         bool   // <!-- not run: why -->
	file           string // <!-- file: NAME -->
}

var (
	mark        = regexp.MustCompile(`^<!-- (not run|file): (.+) -->`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)
)

func readPage(t *testing.T, path string) page {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p := page{path: path}
	var visit func(ast.Node)
	visit = func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading: // as GitHub names it
			words := notInAnchor.ReplaceAllString(string(node.Lines().Value(source)), "")
			p.anchors = append(p.anchors, strings.ReplaceAll(strings.ToLower(words), " ", "-"))
		case *ast.FencedCodeBlock:
			p.blocks = append(p.blocks, readBlock(node, source))
		}
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			visit(child)
		}
	}
	visit(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source)))
	return p
}

func readBlock(node *ast.FencedCodeBlock, source []byte) block {
	b := block{language: string(node.Language(source)), text: string(node.Lines().Value(source))}
	if comment, ok := node.PreviousSibling().(*ast.HTMLBlock); ok {
		if said := mark.FindSubmatch(comment.Lines().Value(source)); said != nil {
			if b.notRun = string(said[1]) == "not run"; !b.notRun {
				b.file = string(said[2])
			}
		}
	}
	return b
}

// eachPage runs a subtest for the README and for every page of the manual.
func eachPage(t *testing.T, test func(*testing.T, page)) {
	paths := []string{"../README.md", "../CHANGELOG.md"}
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		t.Run(strings.TrimPrefix(path, "../"), func(t *testing.T) { test(t, readPage(t, path)) })
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		for _, link := range p.links {
			to, err := url.Parse(link)
			if err != nil {
				t.Fatal(err)
			}
			if to.IsAbs() {
				continue
			}
			path := p.path
			if to.Path != "" {
				path = filepath.Join(filepath.Dir(p.path), to.Path)
			}
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s: %v", link, err)
			} else if to.Fragment != "" && !slices.Contains(readPage(t, path).anchors, to.Fragment) {
				t.Errorf("%s: %s has no such heading", link, path)
			}
		}
	})
}
