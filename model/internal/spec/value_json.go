package spec

import (
	"encoding/json"
	"fmt"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// MarshalJSON writes the value as it was read.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.kind {
	case TextValue:
		return json.Marshal(v.text)
	case NumberValue, BoolValue:
		return []byte(v.text), nil
	case ListValue:
		return json.Marshal(v.nested.list)
	case ObjectValue:
		return json.Marshal(v.nested.fields)
	case unknownValue, bestCaseValue:
		return json.Marshal(UnknownWord)
	default:
		return []byte("null"), nil
	}
}

// UnmarshalJSON reads any JSON.
func (v *Value) UnmarshalJSON(raw []byte) error {
	return jsonv2.Unmarshal(raw, v, jsonv2.WithUnmarshalers(valueReader))
}

var valueReader = jsonv2.UnmarshalFromFunc(DecodeValue)

// DecodeValue reads any JSON. The decoder's options must send the values inside it here too.
func DecodeValue(dec *jsontext.Decoder, v *Value) error {
	switch dec.PeekKind() {
	case '[':
		*v = Value{kind: ListValue, nested: &nested{}}
		return jsonv2.UnmarshalDecode(dec, &v.nested.list)
	case '{':
		*v = Value{kind: ObjectValue, nested: &nested{}}
		return jsonv2.UnmarshalDecode(dec, &v.nested.fields)
	default:
	}
	token, err := dec.ReadToken()
	switch token.Kind() {
	case '"':
		*v = Text(token.String())
	case '0':
		*v = Scalar(NumberValue, token.String())
		if !v.numeric {
			return fmt.Errorf("%s has too many digits", Describe([]byte(v.text)))
		}
	case 't', 'f':
		*v = Scalar(BoolValue, token.String())
	default:
		*v = Value{}
	}
	return err
}
