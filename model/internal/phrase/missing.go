package phrase

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/planoracle/planoracle/model/internal/spec"
	"github.com/planoracle/planoracle/model/internal/words"
)

// Missing asks for an unknown.
func Missing(task *spec.Task, lack spec.Lack) string {
	if question := missingOfTrip(task, lack); question != "" {
		return question
	}
	switch {
	case lack.List == "legs" && lack.Field != "minutes":
		leg := task.Legs[lack.Index]
		attribute := words.Field(strings.TrimPrefix(lack.Field, "attributes."))
		return fmt.Sprintf("What %s does the %s from %s to %s have?", attribute, cmp.Or(leg.Mode, "ride"), words.Name(leg.From), words.Name(leg.To))
	case lack.List == "legs":
		leg := task.Legs[lack.Index]
		modes := []string{"the " + cmp.Or(leg.Mode, "ride")}
		for _, other := range task.Legs[lack.Index+1:] { // legs without ids share the unknown
			if leg.ID == "" && other.ID == "" && other.From == leg.From && other.To == leg.To && other.Minutes.Unknown {
				modes = append(modes, "the "+cmp.Or(other.Mode, "ride"))
			}
		}
		return fmt.Sprintf("How long does %s from %s to %s take?", words.List(modes, "or"), words.Name(leg.From), words.Name(leg.To))
	case lack.List == "activities" && lack.Field == "minutes":
		return fmt.Sprintf("How long does %s take?", words.Name(task.Activities[lack.Index].ID))
	case lack.List == "activities":
		return fmt.Sprintf("At what hours can %s take place?", words.Name(task.Activities[lack.Index].ID))
	case lack.List == "needs":
		return fmt.Sprintf("What %s should %s have?", tested(lack), words.Name(task.Needs[lack.Index].ID))
	case lack.Field == "price":
		return fmt.Sprintf("What does %s cost?", words.Name(task.Products[lack.Index].ID))
	case lack.Field == "stock":
		return fmt.Sprintf("How many of %s are in stock?", words.Name(task.Products[lack.Index].ID))
	case lack.Field == string(spec.TermDeliveryDays):
		return fmt.Sprintf("How many days does %s take to arrive?", words.Name(task.Products[lack.Index].ID))
	}
	return fmt.Sprintf("What %s does %s have?", words.Field(lack.Field), words.Name(task.Products[lack.Index].ID))
}

// missingOfTrip asks for an unknown that only a trip can have. It is empty for any other.
func missingOfTrip(task *spec.Task, lack spec.Lack) string {
	var id string
	switch lack.List {
	case "wishes":
		wish := task.Wishes[lack.Index]
		return fmt.Sprintf("What %s should the %s in the wish %s have?", tested(lack), wish.Kind(), words.Name(wish.ID))
	case "services":
		id = task.Services[lack.Index].ID
	case "lodging":
		id = task.Lodging[lack.Index].ID
	case "activities":
		id = task.Activities[lack.Index].ID
	default:
		return ""
	}
	if attribute, is := strings.CutPrefix(lack.Field, "attributes."); is {
		return fmt.Sprintf("What %s does %s have?", words.Field(attribute), words.Name(id))
	}
	if class, is := strings.CutPrefix(lack.Field, "classes."); is {
		return fmt.Sprintf("How many seats are free on %s in the class %s?", words.Name(id), words.Name(strings.TrimSuffix(class, ".seats")))
	}
	switch lack.Field {
	case "seats":
		return "How many seats are free on " + words.Name(id) + "?"
	case "rooms":
		return "How many rooms are free at " + words.Name(id) + "?"
	default:
		return ""
	}
}

// tested names the field of a test whose value is unknown.
func tested(lack spec.Lack) string {
	field := strings.TrimPrefix(lack.Field, "where.")
	if field == spec.AnyKey {
		return "features"
	}
	return words.Field(field)
}
