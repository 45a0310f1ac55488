package episode

import (
	"fmt"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// tool is a Tool, with the tasks that have it and what it does.
type tool struct {
	name        string
	description string
	// searches is the kind whose fields the description lists, if any.
	searches model.ThingKind
	// parameters is a JSON Schema. The names of arguments may go beyond it.
	parameters string
	arguments  []string
	serves     func(*model.Task) bool
	run        func(*Episode, arguments) (any, error)
}

const (
	pageParameter = `"page":{"type":"integer","minimum":1,"description":"Which page to give, from 1."}`

	searchParameters = `{"type":"object","properties":{` +
		`"where":{"type":"object","description":"Tests on fields, all of which must hold, such as {\"id\": [\"a\", \"b\"]} or {\"FIELD\": {\"lte\": 50}}. Without any, all are found."},` +
		`"sort":{"type":"string","description":"A field to sort by, the least first. A - before it puts the greatest first."},` +
		pageParameter + `},"additionalProperties":false}`

	offerParameters = `{"type":"object","properties":{` + pageParameter + `},"additionalProperties":false}`

	routeParameters = `{"type":"object","properties":{` +
		`"from":{"type":"string","description":"A place."},` +
		`"to":{"type":"string","description":"Another place. Without one, all legs from and to the first are given."},` +
		pageParameter + `},"required":["from"],"additionalProperties":false}`

	askParameters = `{"type":"object","properties":{` +
		`"missing":{"type":"array","items":{"type":"string"},"description":"The ids of unknowns whose values you need."},` +
		`"changes":{"type":"array","description":"Conditions that you ask to move or to drop.","items":{"type":"object","properties":{` +
		`"condition":{"type":"string","description":"The id of a condition."},` +
		`"to":{"type":["string","number","null"],"description":"Its new amount, time or minutes, or null to drop it."}},"required":["condition"],"additionalProperties":false}},` +
		`"text":{"type":"string","description":"The question in words. The user goes by the ids alone."}},"additionalProperties":false}`

	submitParameters = `{"type":"object","properties":{` +
		`"answer":{"type":"object","description":"{\"plan\": ...} or {\"clarification\": ...}, as the request describes them. ` +
		`A clarification has \"conditions\", \"missing\", or \"changes\": a list of {\"condition\", \"to\"}."}},"required":["answer"]}`
)

func isOrder(t *model.Task) bool  { return t.Kind == model.Shopping }
func isTravel(t *model.Task) bool { return t.Kind == model.Travel }
func isTrip(t *model.Task) bool   { return t.IsTrip() }
func isAny(*model.Task) bool      { return true }

var tools = []tool{
	searchTool("search_products", model.Products, isOrder, "Finds products. One without a stock has no limit, and passes no test of its stock."),
	searchTool("search_activities", model.Activities, isTravel, "Finds activities, with their places, hours and costs, the required ones too."),
	searchTool("search_lodging", model.Lodgings, isTrip, "Finds lodging."),
	searchTool("search_services", model.Services, isTrip, "Finds trains, flights and other services. One is found if any of its runs and classes passes the tests."),
	{
		name: "list_offers", serves: isOrder, run: (*Episode).listOffers,
		description: fmt.Sprintf("Lists the coupons, bundles, pricing and shipping, %d to a page.", offersOnAPage),
		parameters:  offerParameters, arguments: []string{"page"},
	},
	{
		name: "route", serves: isTravel, run: (*Episode).route,
		description: fmt.Sprintf("Lists the legs that join two places directly, in either direction, %d to a page.", legsOnAPage),
		parameters:  routeParameters, arguments: []string{"from", "to", "page"},
	},
	{
		name: "ask_user", serves: isAny, run: (*Episode).askUser,
		description: `Asks the user for unknown facts, or to change conditions. Give either "missing" or "changes". Ask only if there is no plan without it.`,
		parameters:  askParameters, arguments: []string{"missing", "changes", "text"},
	},
	{
		name: "submit", serves: isAny, run: (*Episode).submit,
		description: "Hands in your answer, and ends the episode.",
		parameters:  submitParameters, arguments: []string{"answer", "plan", "clarification", "task", "id"},
	},
}

func searchTool(name string, kind model.ThingKind, serves func(*model.Task) bool, description string) tool {
	return tool{
		name: name, searches: kind, serves: serves,
		description: fmt.Sprintf("%s It gives %d to a page.", description, thingsOnAPage),
		parameters:  searchParameters, arguments: []string{"where", "sort", "page"},
		run: func(e *Episode, args arguments) (any, error) { return e.search(kind, args) },
	}
}

func (t tool) describe(v *variant) string {
	const mostFields = 60
	if t.searches == "" {
		return t.description
	}
	fields := v.catalogues[t.searches]().Fields()
	listed := strings.Join(fields[:min(len(fields), mostFields)], ", ")
	if len(fields) > mostFields {
		listed += ", and more"
	}
	return fmt.Sprintf("%s Fields to test and sort by: %s.", t.description, listed)
}
