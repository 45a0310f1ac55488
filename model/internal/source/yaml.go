package source

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"
)

// splitYAML gives each document, and each entry of a list at the top.
func splitYAML(text []byte) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		fileRoom := len(text) + maxBytes
		for before, source := range documents(text) {
			document, fault := parseYAML(source)
			if fault != nil {
				fault.Line += before
				if !yield(Record{Position: fault.Position, Fault: fault}) {
					return
				}
				continue
			}
			shift(document, before)
			nodes := document.Content
			if len(nodes) == 1 && nodes[0].Kind == yaml.SequenceNode {
				nodes = nodes[0].Content
			}
			room := len(source) + maxAliased
			for _, node := range nodes {
				if node.Kind == yaml.ScalarNode && node.Value == "" {
					continue // an empty document
				}
				w := transcoder{room: room}
				w.write(node, 0)
				fileRoom -= room - w.room
				if fileRoom < 0 {
					yield(refused(positionOf(node), fmt.Sprintf("the aliases unfold too far; the limit is %d MiB for a file", maxBytes>>20)))
					return
				}
				if !yield(Record{Position: positionOf(node), JSON: w.out, Fault: w.fault, node: node}) {
					return
				}
			}
		}
	}
}

var marker = regexp.MustCompile(`^(---|\.\.\.)(\s|$)`)

// documents cuts text at its markers, so that a syntax error spoils one document only. Each comes with the number of
// lines before it.
func documents(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		var from, to, before, lines int
		directive := false
		for line := range bytes.Lines(text) {
			if marker.Match(line) && !directive {
				if !yield(before, text[from:to]) {
					return
				}
				from, before = to, lines
				if line[0] == '.' { // this one ends a document, and belongs to none
					from = to + len(line)
					before = lines + 1
				}
			}
			to += len(line)
			lines++
			directive = line[0] == '%'
		}
		yield(before, text[from:])
	}
}

func shift(node *yaml.Node, lines int) {
	node.Line += lines
	for _, child := range node.Content {
		shift(child, lines)
	}
}

func parseYAML(source []byte) (*yaml.Node, *Fault) {
	if len(source) > maxYAMLBytes {
		return nil, &Fault{Position{1, 1}, tooLarge("the YAML document", maxYAMLBytes) + "; write it as JSON"}
	}
	var document yaml.Node
	if err := yaml.Unmarshal(source, &document); err != nil {
		return nil, yamlFault(err)
	}
	return &document, nil
}

func yamlFault(err error) *Fault {
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		cause := "not valid YAML: " + load.Message
		if strings.Contains(cause, "cannot start any token") {
			cause += ", such as a tab, a backquote or @"
		} else if strings.Contains(cause, "exceeded max depth") { // the library's own limit lies beyond ours
			cause = tooDeep
		}
		return &Fault{Position{max(1, load.Mark.Line), load.Mark.Column}, cause}
	}
	return &Fault{Position{Line: 1}, "not valid YAML: " + err.Error()}
}

func positionOf(node *yaml.Node) Position { return Position{node.Line, node.Column} }

// transcoder writes YAML as JSON. It keeps a scalar's spelling, where the library would read 010 as 8.
type transcoder struct {
	out   []byte
	room  int
	fault *Fault
}

func (w *transcoder) fail(node *yaml.Node, cause string) {
	if w.fault == nil {
		w.fault = &Fault{positionOf(node), cause}
	}
}

// spend counts work against the room, and reports whether to go on.
func (w *transcoder) spend(node *yaml.Node, depth int) bool {
	w.room -= 1 + len(node.Value)
	if depth > maxDepth {
		w.fail(node, tooDeep)
	} else if w.room < 0 {
		w.fail(node, fmt.Sprintf("the aliases unfold too far; the limit is %d MiB for a record", maxAliased>>20))
	}
	return w.fault == nil
}

func (w *transcoder) write(node *yaml.Node, depth int) {
	if !w.spend(node, depth) {
		return
	}
	switch node.Kind {
	case yaml.AliasNode:
		w.write(node.Alias, depth+1)
	case yaml.SequenceNode:
		w.writeList(node.Content, depth)
	case yaml.MappingNode:
		if statedTag(node) == "!!set" {
			w.writeList(keysOf(node), depth)
			return
		}
		w.out = append(w.out, '{')
		w.writeMembers(node, map[string]bool{}, depth)
		w.out = append(w.out, '}')
	default:
		w.writeScalar(node)
	}
}

func (w *transcoder) writeList(entries []*yaml.Node, depth int) {
	w.out = append(w.out, '[')
	for i := range entries {
		if w.fault != nil {
			break
		}
		if i > 0 {
			w.out = append(w.out, ',')
		}
		w.write(entries[i], depth+1)
	}
	w.out = append(w.out, ']')
}

func keysOf(mapping *yaml.Node) (keys []*yaml.Node) {
	for i := 0; i < len(mapping.Content); i += 2 {
		keys = append(keys, mapping.Content[i])
	}
	return keys
}

// writeMembers writes a mapping's own members, and then those that it merges in and does not override.
func (w *transcoder) writeMembers(node *yaml.Node, written map[string]bool, depth int) {
	own := map[string]bool{}
	var merged []*yaml.Node
	for i := 0; i+1 < len(node.Content); i += 2 {
		if !w.spend(node.Content[i], depth) {
			break
		}
		key, value := resolve(node.Content[i]), node.Content[i+1]
		switch {
		case key.Kind != yaml.ScalarNode:
			w.fail(key, "a key must be a name")
		case isMerge(key) && resolve(value).Kind == yaml.SequenceNode:
			merged = append(merged, resolve(value).Content...)
		case isMerge(key):
			merged = append(merged, value)
		case node.Style&yaml.FlowStyle != 0 && value.Kind == yaml.ScalarNode && value.Value == "" && value.Style == 0:
			// {price: 4,99} and {stock:0} are valid YAML, with a key that has no value.
			w.fail(key, strconv.Quote(key.Value)+" has no value; write numbers without commas, and a space after each colon")
		case own[key.Value]:
			w.fail(key, strconv.Quote(key.Value)+" is given twice")
		case !written[key.Value]:
			if len(written) > 0 {
				w.out = append(w.out, ',')
			}
			written[key.Value] = true
			w.writeText(key.Value)
			w.out = append(w.out, ':')
			w.write(value, depth+1)
		}
		own[key.Value] = true
	}
	for _, other := range merged {
		other = resolve(other)
		if other.Kind != yaml.MappingNode {
			w.fail(other, "<< merges only mappings")
		}
		if w.spend(other, depth+1) {
			w.writeMembers(other, written, depth+1)
		}
	}
}

// isMerge holds for a bare <<, and for a key that is tagged !!merge, as YAML libraries write it.
func isMerge(key *yaml.Node) bool {
	return key.Value == "<<" && key.Style == 0 || statedTag(key) == "!!merge"
}

// statedTag is the one that the text gives a node, and not one that the library has guessed.
func statedTag(node *yaml.Node) string {
	if node.Style&yaml.TaggedStyle == 0 {
		return ""
	}
	return node.ShortTag()
}

func (w *transcoder) writeScalar(node *yaml.Node) {
	const quoted = yaml.DoubleQuotedStyle | yaml.SingleQuotedStyle | yaml.LiteralStyle | yaml.FoldedStyle
	word, tag := jsontext.Value(node.Value), statedTag(node)
	switch {
	case tag == "!!str" || node.Style&quoted != 0 && !slices.Contains([]string{"!!null", "!!bool", "!!int", "!!float"}, tag):
		w.writeText(node.Value)
	case node.ShortTag() == "!!null":
		w.out = append(w.out, "null"...)
	case strings.EqualFold(node.Value, "true") || strings.EqualFold(node.Value, "false"):
		w.out = append(w.out, strings.ToLower(node.Value)...)
	case word.Kind() == '0' && word.IsValid():
		w.out = append(w.out, word...)
	default:
		w.writeText(node.Value)
	}
}

func (w *transcoder) writeText(text string) {
	w.out, _ = jsontext.AppendQuote(w.out, text) // the YAML parser has refused bad UTF-8
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// member returns the key and the value of a mapping's first member with one of the names, or nil.
func member(node *yaml.Node, names ...string) []*yaml.Node {
	if node.Kind != yaml.MappingNode {
		return nil
	}
	for i := 0; i+1 < len(node.Content); i += 2 {
		if slices.Contains(names, node.Content[i].Value) {
			return node.Content[i : i+2]
		}
	}
	return nil
}

func findInYAML(node *yaml.Node, path []string) Position {
	found := positionOf(node)
	for _, step := range path {
		node = resolve(node)
		index, err := strconv.Atoi(step)
		if pair := member(node, step); pair != nil {
			found = positionOf(pair[0])
			node = pair[1]
		} else if err == nil && node.Kind == yaml.SequenceNode && index >= 0 && index < len(node.Content) {
			node = node.Content[index]
			found = positionOf(node)
		} else {
			break
		}
	}
	return found
}
