package source

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// goldmark's time and memory grow with lines times depth, and a model that repeats itself can make both vast.
const (
	maxBlockDepth = 32 // a list takes two levels, and a quote one
	maxBlockLines = 2_000_000
)

var tooManyBlocks = fmt.Sprintf("the reply is too long; the limit is %d lines, each counted once for every block that it is in", maxBlockLines)

// blockParser reads CommonMark's blocks. It has no inline parsers, which fences do not depend on.
var blockParser = parser.NewParser(parser.WithBlockParsers(shallowBlockParsers()...))

func shallowBlockParsers() []util.PrioritizedValue {
	parsers := parser.DefaultBlockParsers()
	for i, p := range parsers {
		if p.Value == parser.NewListParser() || p.Value == parser.NewBlockquoteParser() {
			parsers[i].Value = shallow{p.Value.(parser.BlockParser)}
		}
	}
	return parsers
}

// shallow leaves the mark of a list or a quote as text, where that would nest too deeply.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		depth++
	}
	if depth > maxBlockDepth {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// meteredReader skips to the end of its text once maxBlockLines is passed.
type meteredReader struct {
	text.Reader
	context    parser.Context
	blockLines int
}

func (r *meteredReader) AdvanceLine() {
	r.Reader.AdvanceLine()
	r.blockLines += max(1, len(r.context.OpenedBlocks()))
	if r.blockLines > maxBlockLines {
		_, line := r.Position()
		r.Advance(len(r.Source()) - line.Start)
	}
}

// fencedBlocks gives the contents of the fenced code blocks, without the marks of the lists and quotes around them.
// It reports whether it could read the whole text.
func fencedBlocks(e excerpt) (blocks []excerpt, whole bool) {
	if !bytes.Contains(e.text, []byte("```")) && !bytes.Contains(e.text, []byte("~~~")) {
		return nil, true
	}
	source := withLineFeeds(e.text)
	reader := &meteredReader{Reader: text.NewReader(source), context: parser.NewContext()}
	document := blockParser.Parse(reader, parser.WithContext(reader.context))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it has no error to return
		if entering && node.Kind() == ast.KindFencedCodeBlock && node.Lines().Len() > 0 {
			blocks = append(blocks, excerpt{node.Lines().Value(source), e.offset + node.Lines().At(0).Start})
		}
		return ast.WalkContinue, nil
	})
	return blocks, reader.blockLines <= maxBlockLines
}

// withLineFeeds is a copy, which goldmark may write to, in which a lone carriage return ends a line as CommonMark says.
func withLineFeeds(source []byte) []byte {
	source = bytes.Clone(source)
	for i, c := range source {
		if c == '\r' && !bytes.HasPrefix(source[i+1:], []byte("\n")) {
			source[i] = '\n'
		}
	}
	return source
}
