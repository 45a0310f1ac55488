package mcpserver

import (
	"context"
	stdjson "encoding/json"
	"errors"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

const (
	schemaURI = "planoracle://schema/task"

	plannerInstructions = "planoracle finds the proved best itinerary or shopping cart. Write the person's wishes, and the facts that you have found, as a task, " +
		"and call solve. Invent no fact: write \"unknown\" for minutes, hours, a price or a stock that you lack. If there is no plan, put the result's questions " +
		"to the person, and solve again with the changes that they accept. The resource " + schemaURI + " has every field of a task."

	taskParameter = `"task":{"type":["object","string"],"description":"A task, as an object or as JSON or YAML text."}`

	// examples are in a description, since few clients show their model a resource.
	examples = `A day: {"version": 1, "id": "errands", "kind": "travel", "start": {"at": "home", "time": "09:00"}, "end": {"at": "home", "by": "12:00"}, ` +
		`"legs": [{"from": "home", "to": "bank", "mode": "bus", "minutes": {"min": 10, "max": 20}, "cost": 2.5, "both_ways": true}], ` +
		`"activities": [{"id": "get cash", "at": "bank", "minutes": 20, "windows": [["09:30", "16:00"]]}], "objective": [{"minimize": "finish"}]}` + "\n" +
		`An order: {"version": 1, "id": "tea", "kind": "shopping", "products": [{"id": "assam", "category": "tea", "price": 6, "store": "deli"}], ` +
		`"needs": [{"id": "tea", "quantity": 2, "where": {"category": "tea"}}], "coupons": [{"id": "TWO", "threshold": 10, "amount": 2}], ` +
		`"shipping": [{"store": "deli", "fee": 4, "free_from": 30}], "budget": {"max": 20}, "objective": [{"minimize": "cost"}]}`
)

// Planner has the limits of solve and grade, and those with which check lets a solve begin.
type Planner struct {
	Options  oracle.Options
	Checking func(*model.Task) oracle.Options
}

// arguments are those of any of the planner's tools.
type arguments struct {
	Task   jsontext.Value `json:"task"`
	Answer jsontext.Value `json:"answer"`
	Relax  []model.Change `json:"relax"`
}

// plannerTool is one that works on a task.
type plannerTool struct {
	name, description, parameters string
	run                           func(Planner, context.Context, *model.Task, arguments) (any, error)
}

var plannerTools = []plannerTool{
	{
		"check", "Finds the mistakes and the likely slips in a task, without solving it.",
		`{"type":"object","properties":{` + taskParameter + `},"required":["task"]}`, Planner.check,
	},
	{
		"solve", "Finds a task's proved best plan or, if it has none, what clashes or is missing, and questions to ask.\n" + examples,
		`{"type":"object","properties":{` + taskParameter + `,"relax":{"type":"array","items":{"type":"object"},` +
			`"description":"Changes to make first, each {\"condition\", \"to\"}, as in a result's repairs."}},"required":["task"]}`, Planner.solve,
	},
	{
		"grade", "Says whether a plan keeps a task's rules, and how far it is from the best.",
		`{"type":"object","properties":{` + taskParameter + `,"answer":{"type":["object","string"],` +
			`"description":"{\"plan\": ...}, as in a result, or {\"clarification\": ...} with \"conditions\", \"missing\", ` +
			`or \"changes\" as in a result's repairs."}},"required":["task","answer"]}`, Planner.grade,
	},
}

// ServePlanner offers check, solve and grade. They work on one task at a time, so that the memory limit holds.
func (c Connection) ServePlanner(ctx context.Context, planner Planner) error {
	schema, err := model.Schema("task")
	if err != nil {
		return err
	}
	server := c.newServer(plannerInstructions)
	server.AddResource(&mcp.Resource{URI: schemaURI, Name: "task schema", MIMEType: "application/schema+json"},
		func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: schemaURI, Text: string(schema)}}}, nil
		})
	var working sync.Mutex
	for _, tool := range plannerTools {
		described := &mcp.Tool{Name: tool.name, Description: tool.description, InputSchema: stdjson.RawMessage(tool.parameters), Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}
		server.AddTool(described, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			working.Lock()
			defer working.Unlock()
			value, err := tool.call(ctx, planner, request.Params.Arguments)
			if err != nil {
				return failure(err.Error()), nil
			}
			return success(value)
		})
	}
	return c.serve(ctx, server)
}

func (t plannerTool) call(ctx context.Context, planner Planner, text []byte) (any, error) {
	var args arguments
	if json.Unmarshal(text, &args, json.RejectUnknownMembers(true), jsontext.AllowInvalidUTF8(true)) != nil || args.Task == nil {
		return nil, errors.New("the arguments do not fit this tool's schema, which is " + t.parameters)
	}
	if args.Task.Kind() == '"' {
		args.Task, _ = jsontext.AppendUnquote(nil, args.Task) // it replaces invalid UTF-8, the one fault that can be left
	}
	task, err := model.ParseTask(args.Task)
	if err != nil {
		return nil, err
	}
	return t.run(planner, ctx, task, args)
}

type checked struct {
	Task     string          `json:"task"`
	Warnings []model.Warning `json:"warnings"`
}

func (p Planner) check(ctx context.Context, task *model.Task, _ arguments) (any, error) {
	result, err := oracle.Solve(ctx, task, p.Checking(task))
	if err != nil {
		return nil, err
	}
	return checked{task.ID, result.Warnings}, nil
}

func (p Planner) solve(ctx context.Context, task *model.Task, args arguments) (any, error) {
	options := p.Options
	options.Relax = args.Relax
	return oracle.Solve(ctx, task, options)
}

func (p Planner) grade(ctx context.Context, task *model.Task, args arguments) (any, error) {
	if args.Answer == nil {
		return nil, errors.New(`"answer" is missing`)
	}
	return oracle.Grade(ctx, task, model.ParseAnswer(args.Answer), p.Options)
}
