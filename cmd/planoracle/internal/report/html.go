package report

import (
	"crypto/sha256"
	_ "embed" // for the page's parts
	"encoding/base64"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
)

var (
	//go:embed page.html
	skeleton string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// pageData is all that page.js draws. Nothing from a task or an answer reaches the page in any other way.
type pageData struct {
	Title    string     `json:"title"`
	Warning  string     `json:"warning,omitzero"`
	Sections []*section `json:"sections"`
	Rows     []row      `json:"rows"`
	Results  []*sheet   `json:"results"`
}

func (d *pageData) writeHTML(out io.Writer) error {
	// A browser hashes what it has parsed, where every line ends in \n, whatever the checkout made of them.
	style := strings.ReplaceAll(style, "\r", "")
	script := strings.ReplaceAll(script, "\r", "")
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s", hash(style), hash(script))
	parts := strings.NewReplacer("{{policy}}", policy, "{{style}}", style, "{{script}}", script)
	before, after, _ := strings.Cut(skeleton, "{{data}}")
	if _, err := parts.WriteString(out, before); err != nil {
		return err
	}
	err := json.MarshalWrite(out, d, jsontext.EscapeForHTML(true), jsontext.AllowInvalidUTF8(true), json.WithMarshalers(json.MarshalToFunc(writeVisibly)))
	if err != nil {
		return err
	}
	_, err = parts.WriteString(out, after)
	return err
}

// writeVisibly spells out control characters as the terminal's text does. A browser would hide them, or reorder the line.
func writeVisibly(encoder *jsontext.Encoder, s string) error {
	return encoder.WriteToken(jsontext.String(text.Safe(s)))
}

func hash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
