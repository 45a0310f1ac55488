package episode

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// arguments are those of a call, not yet read. One that is null counts as left out.
type arguments map[string]jsontext.Value

func readArguments(text jsontext.Value, names []string) (args arguments, err error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, nil
	}
	if err := json.Unmarshal(text, &args); err != nil {
		return nil, malformed(err, "the arguments are a JSON object")
	}
	maps.DeleteFunc(args, func(_ string, value jsontext.Value) bool { return value.Kind() == 'n' })
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("there is no argument %.100q; use %s", name, strings.Join(names, ", "))
		}
	}
	return args, nil
}

// read leaves into as it is, if the argument is not there. The form is for an error.
func (args arguments) read(name, form string, into any) error {
	if args[name] != nil && json.Unmarshal(args[name], into, json.RejectUnknownMembers(true)) != nil {
		return fmt.Errorf("%s: expected %s", name, form)
	}
	return nil
}

// name takes a number as the name that it spells, as a task does.
func (args arguments) name(argument, form string) (name string, err error) {
	if args[argument].Kind() == '0' {
		return string(args[argument]), nil
	}
	err = args.read(argument, form, &name)
	return name, err
}

// page is a part of a list, and says how much more there is.
type page struct {
	Total  int `json:"total"`
	Number int `json:"page"`
	Pages  int `json:"pages"`
	// from and to are its range in the list.
	from, to int
}

// page is the one that the call asks for, of a list with so many entries.
func (args arguments) page(total, size int) (page, error) {
	p := page{Total: total, Number: 1, Pages: max(1, (total+size-1)/size)}
	if args["page"] != nil {
		number, err := strconv.ParseFloat(string(unquoted(args["page"])), 64)
		if err != nil || number < 1 || number > float64(p.Pages) || number != float64(int(number)) {
			return p, fmt.Errorf("page: expected a whole number from 1 to %d", p.Pages)
		}
		p.Number = int(number)
	}
	p.from = (p.Number - 1) * size
	p.to = min(total, p.from+size)
	return p, nil
}
