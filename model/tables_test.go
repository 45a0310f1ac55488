package model_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/internal/spec"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/lp"
	"github.com/planoracle/planoracle/oracle/prompt"
	"github.com/planoracle/planoracle/testdata/brute"
)

// These tests walk the tables of conditions and terms, and fail for a step of "Adding a rule" that was missed.

// mostDraws is where the hunt for a fitting random task gives up. It mostly ends far sooner.
const mostDraws = 5000

const taskSize = 3

var sortsOfTask = map[string]func(brute.Rand, int) *model.Task{"order": brute.Shopping, "day": brute.Travel, "trip": brute.Trip}

// constantsOf reads the values of the constants of a type from a file of package spec.
func constantsOf(t *testing.T, file, typeName string) (values []string) {
	t.Helper()
	parsed, err := parser.ParseFile(token.NewFileSet(), "internal/spec/"+file, nil, 0)
	require.NoError(t, err)
	for node := range ast.Preorder(parsed) {
		constant, ok := node.(*ast.ValueSpec)
		if !ok {
			continue
		}
		if name, ok := constant.Type.(*ast.Ident); ok && name.Name == typeName {
			value, err := strconv.Unquote(constant.Values[0].(*ast.BasicLit).Value)
			require.NoError(t, err)
			values = append(values, value)
		}
	}
	return values
}

func textsOf[S ~string](names []S) (texts []string) {
	for _, name := range names {
		texts = append(texts, string(name))
	}
	return texts
}

func TestEveryConstantHasOneEntry(t *testing.T) {
	assert.ElementsMatch(t, constantsOf(t, "kinds.go", "ConditionKind"), textsOf(spec.ConditionKinds()))

	terms := slices.Concat(spec.TermNames(model.Travel), spec.TermNames(model.Shopping), []model.TermName{model.TermChanges})
	slices.Sort(terms)
	assert.ElementsMatch(t, constantsOf(t, "terms.go", "TermName"), textsOf(slices.Compact(terms)))
}

func solved(t *testing.T, task *model.Task, relax ...model.Change) *model.Result {
	t.Helper()
	result, err := oracle.Solve(t.Context(), task, oracle.Options{NoExplain: true, Relax: relax})
	require.NotErrorIs(t, err, oracle.ErrInternal, brute.Shown{Value: task})
	if err != nil { // its objective is unbounded
		return &model.Result{}
	}
	return result
}

func valuesOf(result *model.Result) (values []model.Number) {
	for _, term := range result.Objective {
		values = append(values, term.Value)
	}
	return values
}

// witness is a task in which a condition binds: without it there is a better plan, or one where there was none, and
// a check fails that plan.
type witness struct {
	task      *model.Task
	condition model.Condition
	result    *model.Result
}

// findWitnesses gives one for each kind of condition that a sort of task has.
func findWitnesses(t *testing.T, draw func(brute.Rand, int) *model.Task) map[model.ConditionKind]*witness {
	t.Helper()
	const enoughToMeetEachKind = 150
	found := map[model.ConditionKind]*witness{}
	draws := 0
	for _, r := range brute.Seeds(mostDraws) {
		draws++
		if draws > enoughToMeetEachKind && !slices.Contains(slices.Collect(maps.Values(found)), nil) {
			break
		}
		task := draw(r, taskSize)
		for _, c := range task.Conditions() {
			if found[c.Kind] == nil {
				found[c.Kind] = witnessOf(t, task, c)
			}
		}
	}
	return found
}

func witnessOf(t *testing.T, task *model.Task, c model.Condition) *witness {
	t.Helper()
	if task.Edited(model.Edit{Condition: c}).Validate() != nil { // such as a daily rule that had only its gap
		return nil
	}
	result := solved(t, task)
	relaxed := solved(t, task, model.Change{Condition: c.ID()})
	if result.Status == "" || relaxed.Plan == nil || result.Plan != nil && slices.Equal(valuesOf(result), valuesOf(relaxed)) {
		return nil
	}
	grade, err := oracle.Grade(t.Context(), task, &model.Answer{Plan: relaxed.Plan}, oracle.Options{})
	require.NoError(t, err)
	if grade.Feasible {
		return nil
	}
	return &witness{task, c, result}
}

func TestEveryKindOfConditionIsWhole(t *testing.T) {
	manual, err := os.ReadFile("../docs/conditions.md")
	require.NoError(t, err)
	documented := regexp.MustCompile(`\b[A-Z]{2,}\b`).ReplaceAllString(string(manual), "*")

	var drawn []model.ConditionKind
	for sort, draw := range sortsOfTask {
		for kind, w := range findWitnesses(t, draw) {
			drawn = append(drawn, kind)
			t.Run(sort+"/"+string(kind), func(t *testing.T) {
				require.NotNil(t, w, "it never binds: it has no check, the search ignores it, or testdata/brute draws it too loose")
				assert.Contains(t, documented, "`"+string(kind)+"`", "docs/conditions.md lacks it")
				w.requireEdits(t)
				w.requireWords(t)
				w.requireRowsOrRefusal(t)
				requireBruteForceAgrees(t, w.task, w.result)
			})
		}
	}
	assert.Subset(t, drawn, spec.ConditionKinds(), "testdata/brute draws no task with this kind")
}

func (w *witness) requireEdits(t *testing.T) {
	t.Helper()
	before := brute.Shown{Value: w.task}.String()
	w.task.Edited(model.Edit{Condition: w.condition})
	_, movable := w.task.Setting(w.condition)
	require.Equal(t, movable, w.condition.Kind.Traits().Moves != "", "a value needs a direction, and a direction a value")
	if movable {
		to := 7 * model.One
		moved, _ := w.task.Edited(model.Edit{Condition: w.condition, To: &to}).Setting(w.condition)
		require.Equal(t, to, moved)
	}
	require.Equal(t, before, brute.Shown{Value: w.task}.String(), "an edit has changed the task that it copies")
}

func (w *witness) requireWords(t *testing.T) {
	t.Helper()
	c, task := w.condition, w.task
	text, err := prompt.Text(task)
	require.NoError(t, err)
	require.NotEmpty(t, c.Meaning())
	require.Contains(t, text, strconv.Quote(string(c.ID()))+": "+c.Meaning())

	// A part is stated within its whole. Anything else is stated beside some other condition.
	others := []model.Condition{c.Whole()}
	if c.Whole() == c {
		others = slices.DeleteFunc(task.Conditions(), func(other model.Condition) bool { return other.Whole() == c })
	}
	with := task.AskAbout(model.Clash{Conditions: append(slices.Clip(others), c)})
	require.NotEmpty(t, (*spec.Task)(task).State(c))
	require.NotEqual(t, task.AskAbout(model.Clash{Conditions: others}), with, "a conflict's question leaves it out")

	request := task.AskToChange(model.Edit{Condition: c})
	require.NotEqual(t, task.AskToChange(), request)
	require.NotContains(t, c.Meaning()+with+request, "%!")
}

func (w *witness) requireRowsOrRefusal(t *testing.T) {
	t.Helper()
	with, refused := exported(t, w.task)
	if !refused {
		without, _ := exported(t, w.task.Edited(model.Edit{Condition: w.condition}))
		require.NotEqual(t, without, with, "package lp neither writes rows for it nor refuses it")
	}
}

// exported is the program of the task's last term, without its comments.
func exported(t *testing.T, task *model.Task) (program string, refused bool) {
	t.Helper()
	text, err := lp.Export(t.Context(), task, max(1, len(task.Terms())), oracle.Options{})
	if err != nil {
		require.ErrorContains(t, err, "an LP file cannot express")
		return "", true
	}
	return regexp.MustCompile(`(?m)^\\.*\n`).ReplaceAllString(string(text), ""), false
}

func requireBruteForceAgrees(t *testing.T, task *model.Task, result *model.Result) {
	t.Helper()
	best, hasPlan := brute.Best(task)
	require.Equal(t, hasPlan, result.Plan != nil, brute.Shown{Value: task})
	require.Equal(t, best, valuesOf(result), brute.Shown{Value: task})
}

// ownNames are those that the random tasks have.
var ownNames = strings.NewReplacer("MODE", "walk", "FIELD", "weight")

func TestEveryTermIsWhole(t *testing.T) {
	manual, err := os.ReadFile("../docs/format.md")
	require.NoError(t, err)
	for sort, draw := range sortsOfTask {
		var sample *model.Task
		for _, r := range brute.Seeds(1) {
			sample = draw(r, taskSize)
		}
		for _, name := range spec.TermNames(sample.Kind) {
			assert.Contains(t, string(manual), "`"+string(name)+"`", "docs/format.md lacks it")
			for _, sense := range []model.Sense{model.Minimize, model.Maximize} {
				term := model.Term{Sense: sense, Name: model.TermName(ownNames.Replace(string(name)))}
				// No domain measures the penalty by itself. The tests of soft conditions hold it against brute force.
				if (*spec.Task)(sample).Allows(term) && name != model.TermPenalty {
					t.Run(sort+"/"+string(sense)+"/"+string(name), func(t *testing.T) { requireWholeTerm(t, term, draw) })
				}
			}
		}
	}
}

// requireWholeTerm needs a task whose optimum is not 0, which is what a part that ignores the term would make of it.
func requireWholeTerm(t *testing.T, term model.Term, draw func(brute.Rand, int) *model.Task) {
	t.Helper()
	for _, r := range brute.Seeds(mostDraws) {
		task := draw(r, taskSize)
		task.Objective = []model.Term{term}
		task.Transfers = false // brute force does not go round in circles, as a maximum may
		result := solved(t, task)
		if result.Plan == nil || result.Objective[0].Value == 0 {
			continue
		}
		requireBruteForceAgrees(t, task, result)

		text, err := prompt.Text(task)
		require.NoError(t, err)
		require.NotEmpty(t, term.Name.Meaning())
		require.Contains(t, text, term.Name.Meaning())

		if program, refused := exported(t, task); !refused {
			require.NotContains(t, program, "value: + 1 nothing", "package lp neither writes it nor refuses it")
		}
		return
	}
	t.Fatal("it is 0 in every optimum: the search and the checker ignore it, or testdata/brute draws nothing that counts")
}
