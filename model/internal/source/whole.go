package source

import (
	"bytes"
	"fmt"
	"iter"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

var (
	recordStart = regexp.MustCompile(`^\s*(\[\s*)?[{"]`)
	listStart   = regexp.MustCompile(`^\s*\[\s*[{"]`)
	fenceStart  = regexp.MustCompile("^[ \t>]*(```|~~~)")
)

// splitWhole reads text as JSON or YAML if it is sound as that. Otherwise it is a model's reply, or JSON Lines whose
// first line is broken, or else what it began as.
func splitWhole(text []byte, namedLines bool) iter.Seq[Record] {
	kind := jsontext.Value(text).Kind()
	isJSON := kind == '{' || kind == '[' || kind == '"'
	split := splitYAML
	if isJSON {
		split = splitJSON
	}
	var records []Record
	for record := range split(text) {
		records = append(records, record)
		if len(records) > MaxEntries {
			return slices.Values([]Record{refused(record.Position, fmt.Sprintf("the file has too many records; the limit is %d, unless it is JSON Lines", MaxEntries))})
		}
	}
	if len(records) == 0 || isJSON && records[len(records)-1].Fault == nil {
		return slices.Values(records)
	}
	if !isSoundYAML(text, records) {
		switch shape := shapeOf(text); {
		case shape.marked:
			return slices.Values([]Record{replyOf(text)})
		case shape.wholeLines && (namedLines || shape.batch || !mentionsAnswer(text)):
			return splitLines(0, bytes.Lines(text))
		case mentionsAnswer(text) && !isBrokenBatch(text, records):
			return slices.Values([]Record{asReply(text, records)})
		}
	}
	if len(records) == 1 {
		records[0].text = text
	}
	return slices.Values(records)
}

// asReply keeps the fault of a lone record, for whoever reads the text as a task.
func asReply(text []byte, records []Record) Record {
	if len(records) > 1 || records[0].Fault == nil {
		return replyOf(text)
	}
	reply := records[0]
	reply.text = text
	return reply
}

func isSoundYAML(text []byte, records []Record) bool {
	first := records[0]
	if !first.IsYAML() {
		return false
	}
	answers := member(first.node, "plan", "clarification", "conflict", "missing") != nil
	if answers && len(records) == 1 && hasThinking(text) {
		return false // lines of reasoning can be YAML by chance
	}
	return member(first.node, "task", "kind", "plan", "clarification", "reply") != nil
}

// isBrokenBatch holds for a JSON list with a fault, and for JSON values of which the last has one.
func isBrokenBatch(text []byte, records []Record) bool {
	last := records[len(records)-1]
	return len(records) > 1 && !last.IsYAML() && (listStart.Match(text) || recordStart.Match(last.JSON))
}

func mentionsAnswer(text []byte) bool {
	return bytes.Contains(text, []byte(`"plan"`)) || bytes.Contains(text, []byte(`"clarification"`))
}

// shape is what tells a reply from JSON Lines with broken lines.
type shape struct {
	// marked is set by a fence or a tag on a line that does not begin as JSON.
	marked bool
	// wholeLines is set by a line that is an object or a string.
	wholeLines bool
	// batch is set by two such lines in a row, or by a first line that is a broken object.
	batch bool
}

func shapeOf(text []byte) (s shape) {
	first, afterWhole := true, false
	for line := range bytes.Lines(text) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		whole := (line[0] == '{' || line[0] == '"') && jsontext.Value(line).IsValid(lenient...)
		if whole {
			s.wholeLines = true
		}
		if whole && afterWhole || first && !whole && line[0] == '{' {
			s.batch = true
		}
		if fenceStart.Match(line) || hasTag(line) && !recordStart.Match(line) {
			s.marked = true
		}
		first = false
		afterWhole = whole
	}
	return s
}
