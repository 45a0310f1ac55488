package server

import (
	"bytes"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model"
)

// The parts of OpenAPI 3.1 that the description uses.
type (
	document struct {
		OpenAPI    string                         `json:"openapi"`
		Info       info                           `json:"info"`
		Security   []map[string][]string          `json:"security,omitempty"`
		Paths      map[string]map[string]endpoint `json:"paths"`
		Components components                     `json:"components"`
	}
	info struct {
		Title   string `json:"title"`
		Version string `json:"version"`
	}
	components struct {
		Schemas         map[string]jsontext.Value `json:"schemas"`
		SecuritySchemes map[string]securityScheme `json:"securitySchemes"`
	}
	securityScheme struct {
		Type   string `json:"type"`
		Scheme string `json:"scheme"`
	}
	endpoint struct {
		ID          string             `json:"operationId"`
		Summary     string             `json:"summary"`
		RequestBody *payload           `json:"requestBody,omitzero"`
		Responses   map[string]payload `json:"responses"`
	}
	payload struct {
		Description string           `json:"description,omitzero"`
		Required    bool             `json:"required,omitzero"`
		Content     map[string]media `json:"content,omitzero"`
	}
	media struct {
		Schema *schema `json:"schema"`
	}
	schema struct {
		Ref         string             `json:"$ref,omitzero"`
		Type        string             `json:"type,omitzero"`
		Description string             `json:"description,omitzero"`
		Properties  map[string]*schema `json:"properties,omitzero"`
		Required    []string           `json:"required,omitzero"`
		Additional  *bool              `json:"additionalProperties,omitzero"`
		Items       *schema            `json:"items,omitzero"`
		MaxItems    int                `json:"maxItems,omitzero"`
		AnyOf       []*schema          `json:"anyOf,omitzero"`
	}
)

var refusalSchema = object(map[string]*schema{
	"code":  {Type: "integer", Description: "The HTTP status."},
	"error": {Type: "string", Description: "The place and the cause."},
})

var workRefusals = map[int]string{
	http.StatusBadRequest:            "The body is not a request.",
	http.StatusRequestTimeout:        "The body stalled, or came too slowly.",
	http.StatusRequestEntityTooLarge: "The body or the batch is over its limit.",
	http.StatusUnprocessableEntity:   "The task, the plan or the trace is bad.",
	http.StatusServiceUnavailable:    "The server is full or is shutting down. Try again as Retry-After says.",
}

func named(name string) *schema { return &schema{Ref: "#/components/schemas/" + name} }

// object has all these fields, and no others.
func object(fields map[string]*schema) *schema {
	return &schema{Type: "object", Properties: fields, Required: slices.Sorted(maps.Keys(fields)), Additional: new(false)}
}

// someOf has any of these fields, and no others.
func someOf(fields map[string]*schema) *schema {
	return &schema{Type: "object", Properties: fields, Additional: new(false)}
}

func asJSON(s *schema) map[string]media { return map[string]media{"application/json": {s}} }

func describe(id, summary string, in, out *schema) endpoint {
	e := endpoint{ID: strings.ReplaceAll(id, "/", "_"), Summary: summary, Responses: map[string]payload{
		"200":     {Description: "Success.", Content: asJSON(out)},
		"default": {Description: "A refusal, such as for a missing token.", Content: asJSON(named("refusal"))},
	}}
	if in != nil {
		e.RequestBody = &payload{Required: true, Content: asJSON(in)}
		for code, meaning := range workRefusals {
			e.Responses[strconv.Itoa(code)] = payload{Description: meaning, Content: asJSON(named("refusal"))}
		}
	}
	return e
}

func (e endpoint) headersOnly() endpoint {
	head := endpoint{ID: "head_" + e.ID, Summary: "Give the status and the headers that GET would", Responses: map[string]payload{}}
	for code, response := range e.Responses {
		head.Responses[code] = payload{Description: response.Description}
	}
	return head
}

func (o operation) requestSchema() *schema {
	s := someOf(map[string]*schema{})
	for _, in := range o.inputs {
		s.Properties[in.field] = in.schema
		if !in.optional {
			s.Required = append(s.Required, in.field)
		}
	}
	return s
}

func (o operation) describe() endpoint {
	return describe(o.name, o.summary, o.requestSchema(), o.output)
}

func (o operation) describeBatch() endpoint {
	e := describe("batch_"+o.name, o.summary+", for each request in order",
		object(map[string]*schema{"requests": {Type: "array", Items: o.requestSchema(), MaxItems: longestBatch}}),
		object(map[string]*schema{"responses": {Type: "array", Items: &schema{AnyOf: []*schema{o.output, named("refusal")}}}}))
	delete(e.Responses, strconv.Itoa(http.StatusUnprocessableEntity)) // a bad task is refused in its place
	return e
}

func (s *Server) openAPI() (jsontext.Value, error) {
	refusal, err := marshal(refusalSchema)
	if err != nil {
		return nil, err
	}
	d := document{
		OpenAPI: "3.1.0", Info: info{"planoracle", strconv.Itoa(model.Version)}, Paths: map[string]map[string]endpoint{},
		Components: components{map[string]jsontext.Value{"refusal": refusal}, map[string]securityScheme{"token": {"http", "bearer"}}},
	}
	if s.config.Token != "" {
		d.Security = []map[string][]string{{"token": {}}}
	}
	for _, route := range s.routes() {
		d.Paths[route.path] = map[string]endpoint{strings.ToLower(route.method): route.description}
		if slices.Contains(route.methods(), http.MethodHead) {
			d.Paths[route.path]["head"] = route.description.headersOnly()
		}
	}
	for _, name := range model.SchemaNames() {
		text, err := model.Schema(name)
		if err != nil {
			return nil, err
		}
		// A schema's references now begin at the root of the document.
		d.Components.Schemas[name] = bytes.ReplaceAll(text, []byte(`"#/`), []byte(`"`+named(name).Ref+"/"))
	}
	return marshal(d)
}

func (s *Server) serveOpenAPI(w http.ResponseWriter, _ *http.Request) {
	body, err := s.openAPI()
	respond(w, body, err)
}
