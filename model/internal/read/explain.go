package read

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// explain turns the JSON library's error into one in the format's own words.
func explain(err error) *spec.Error {
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		switch {
		case errors.Is(err, jsontext.ErrDuplicateName):
			return &spec.Error{Path: pathOf(broken.JSONPointer), Cause: "this field is given twice"}
		case errors.Is(err, io.ErrUnexpectedEOF):
			return &spec.Error{Cause: "not valid JSON: the text ends too soon"}
		}
		return &spec.Error{Cause: "not valid JSON: " + broken.Err.Error()}
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return &spec.Error{Cause: err.Error()}
	}
	fault := &spec.Error{Path: pathOf(wrong.JSONPointer)}
	switch {
	case errors.Is(err, json.ErrUnknownName):
		fault.Cause = "unknown field" + spec.OneOf(wrong.JSONPointer.LastToken(), fieldNames(wrong.GoType))
	case wrong.Err != nil:
		fault.Cause = wrong.Err.Error()
	default:
		fault.Cause = fmt.Sprintf("expected %s, found %s", shapeOf(wrong.GoType), kindNames[wrong.JSONKind])
	}
	return fault
}

func pathOf(pointer jsontext.Pointer) spec.Path { return slices.Collect(pointer.Tokens()) }

var kindNames = map[jsontext.Kind]string{
	'n': "null", 'f': "false", 't': "true", '"': "text", '0': "a number", '{': "an object", '[': "a list",
}

func shapeOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	default:
		return "a number"
	}
}

func fieldNames(t reflect.Type) []string {
	var names []string
	for _, field := range reflect.VisibleFields(t) {
		if name := spec.JSONName(field); name != "" && name != "-" {
			names = append(names, name)
		}
	}
	return names
}
