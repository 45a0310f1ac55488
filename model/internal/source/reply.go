package source

import (
	"bytes"
	"regexp"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"
)

var (
	thinkOpen, thinkClose   = []byte("<think>"), []byte("</think>")
	answerOpen, answerClose = []byte("<answer>"), []byte("</answer>")

	yamlAnswerStart = regexp.MustCompile(`^\s*(task|id|plan|clarification):`)
)

// IsString reports whether the record is one string, which may hold a reply.
func (r Record) IsString() bool {
	if r.IsYAML() && r.text != nil {
		return false // any prose is a string to YAML, which has folded its lines
	}
	value := jsontext.Value(r.JSON)
	return r.Fault == nil && value.Kind() == '"' && value.IsValid(lenient...)
}

// Unquoted is the record that a JSON string of r holds.
func (r Record) Unquoted(quoted jsontext.Value) Record {
	text, _ := jsontext.AppendUnquote(nil, bytes.TrimSpace(quoted)) // it replaces invalid UTF-8, the one fault that can be left
	var inner Record
	if isPlainlyProse(text) {
		inner = replyOf(text)
	} else {
		inner = Single(text)
	}
	if r.inFile {
		return inner.pinnedAt(r.Position)
	}
	return inner
}

// isPlainlyProse spares most replies the YAML parser, which takes longer than all the rest of their reading.
func isPlainlyProse(text []byte) bool {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	return !recordStart.Match(text) && (bytes.Contains(text, []byte("\n```")) || hasThinking(text))
}

// replyOf is a record that only Searched can read.
func replyOf(text []byte) Record {
	reply := refused(Position{1, 1}, "expected JSON or YAML, without a code fence or prose around it")
	reply.text = text
	return reply
}

// pinnedAt gives every part of the record one position: the lines of a string's text are not lines of its file.
func (r Record) pinnedAt(at Position) Record {
	r.Position = at
	r.inFile = true
	r.pinned = true
	if r.Fault != nil {
		r.Fault = &Fault{at, r.Fault.Cause}
	}
	return r
}

// Searched is the answer inside a model's reply. It reports false if the record is no reply, but an answer in JSON or
// YAML, however faulty.
func (r Record) Searched() (Record, bool) {
	if len(bytes.TrimSpace(r.text)) == 0 || r.isYAMLAnswer() || jsontext.Value(r.text).IsValid(lenient...) {
		return r, false
	}
	found, cause := findAnswer(r.text)
	if yamlAnswerStart.Match(r.text) && !hasThinking(r.text) && !answerKey.Match(found.text) {
		return r, false
	}
	start := Position{1, 1}
	inner := refused(start, cause)
	if cause == "" {
		inner = Record{Position: start.after(r.text[:found.offset]), JSON: found.text}
	}
	if r.pinned {
		inner = inner.pinnedAt(r.Position)
	}
	return inner, true
}

func (r Record) isYAMLAnswer() bool {
	if !r.IsYAML() {
		return false
	}
	pair := member(r.node, "plan", "clarification")
	return pair != nil && resolve(pair[1]).Kind == yaml.MappingNode
}

func hasThinking(text []byte) bool {
	return bytes.Contains(text, thinkOpen) || bytes.Contains(text, thinkClose)
}

func hasTag(text []byte) bool {
	return hasThinking(text) || bytes.Contains(text, answerOpen)
}

// excerpt is a part of a reply, and where in the reply it begins.
type excerpt struct {
	text   []byte
	offset int
}

func (e excerpt) slice(from, to int) excerpt { return excerpt{e.text[from:to], e.offset + from} }

func (e excerpt) from(start int) excerpt { return e.slice(start, len(e.text)) }

// findAnswer gives the object that is a reply's answer, which may be broken, or else why there is none.
func findAnswer(reply []byte) (found excerpt, cause string) {
	rest := excerpt{text: reply}
	if end := bytes.LastIndex(tagsOf(rest), thinkClose); end >= 0 {
		rest = rest.from(end + len(thinkClose))
	}
	tags := tagsOf(rest)
	if bytes.Contains(tags, thinkOpen) {
		return excerpt{}, "the reply has a <think> that never closes, and so no answer"
	}
	rest = lastAnswerElement(rest, tags)

	blocks, whole := fencedBlocks(rest)
	if !whole {
		return excerpt{}, tooManyBlocks
	}
	for i := len(blocks) - 1; i >= 0; i-- {
		if held, ok := heldObject(blocks[i]); ok {
			return held.excerpt, ""
		}
	}
	if last, ok := lastObject(rest); ok {
		return last.excerpt, ""
	}
	return excerpt{}, "not valid JSON, and there is no JSON object where the reply's answer should be"
}

// tagsOf is the text in which to look for tags: well-formed objects are blanked, as a tag in their strings is none.
func tagsOf(e excerpt) []byte {
	if !hasTag(e.text) {
		return nil
	}
	tags := bytes.Clone(e.text)
	for o := range objects(excerpt{text: e.text}) {
		if o.valid {
			clear(tags[o.offset : o.offset+len(o.text)])
		}
	}
	return tags
}

// lastAnswerElement is the content of the last <answer>, or all of e if there is none.
func lastAnswerElement(e excerpt, tags []byte) excerpt {
	lastClose := bytes.LastIndex(tags, answerClose)
	// A stop sequence takes the closing tag away. But with no object after it, an open tag is only a mention.
	if open := bytes.LastIndex(tags, answerOpen); open > lastClose {
		content := e.from(open + len(answerOpen))
		if _, ok := lastObject(content); ok {
			return content
		}
	}
	open := bytes.LastIndex(tags[:max(lastClose, 0)], answerOpen)
	if open < 0 {
		return e
	}
	start := open + len(answerOpen)
	return e.slice(start, start+bytes.Index(tags[start:], answerClose))
}

// heldObject is the object of a fenced block. A broken answer counts, or the draft before it would be graded instead.
func heldObject(block excerpt) (object, bool) {
	content := jsontext.Value(block.text)
	if content.Kind() != '{' {
		return object{}, false
	}
	last, ok := lastObject(block)
	return last, ok && (last.meantAsAnswer() || content.IsValid(lenient...))
}
