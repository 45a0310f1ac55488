package episode_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/episode"
	"github.com/planoracle/planoracle/testdata/brute"
)

// readSome looks most things up by their ids, and most routes.
func (a *agent) readSome(r brute.Rand) {
	task := convert[map[string]any](a.T, a.wants)
	for _, list := range []string{"products", "activities", "lodging", "services"} {
		for _, entry := range convert[[]object](a.T, task[list]) {
			if r.Chance(75) {
				a.read("search_"+list, object{"where": object{"id": entry["id"]}}, true)
			}
		}
	}
	if a.wants.Kind == model.Shopping && r.Chance(60) {
		a.read("list_offers", object{}, true)
	}
	for _, leg := range a.wants.WithLegsListed().Legs {
		if r.Chance(60) {
			a.read("route", object{"from": leg.From, "to": leg.To}, true)
		}
	}
}

// hasRead reports whether a plan holds only what the agent has read.
func (a *agent) hasRead(plan *model.Plan) bool {
	has := func(list, id string) bool {
		return id == "" || slices.ContainsFunc(a.facts[list], func(entry object) bool { return entry["id"] == id })
	}
	read := true
	for _, item := range plan.Items {
		read = read && has("products", item.Product)
	}
	for _, use := range plan.Coupons {
		read = read && has("coupons", use.Coupon)
	}
	for _, use := range plan.Bundles {
		read = read && has("bundles", use.Bundle)
		products := slices.Collect(maps.Keys(a.wants.Bundles[slices.IndexFunc(a.wants.Bundles, func(b model.Bundle) bool { return b.ID == use.Bundle })].Items))
		if use.Items != nil {
			products = slices.AppendSeq(products, maps.Keys(*use.Items))
		}
		read = read && !slices.ContainsFunc(products, func(id string) bool { return !has("products", id) })
	}
	for _, step := range plan.Steps {
		read = read && has("activities", step.Activity) && has("lodging", step.Lodging) && has("services", step.Service)
	}
	return read
}

// withLegsRead is the task with only those.
func (a *agent) withLegsRead() *model.Task {
	task := a.wants.WithLegsListed()
	task.Legs = slices.DeleteFunc(task.Legs, func(leg model.Leg) bool {
		written := convert[object](a.T, leg)
		if text(written["attributes"]) == "{}" { // which a tool leaves out
			delete(written, "attributes")
		}
		return !a.noted["legs"+text(written)]
	})
	return task
}

func TestTheInformationGapEqualsBruteForce(t *testing.T) {
	for name, random := range map[string]func(brute.Rand, int) *model.Task{"days": brute.Travel, "trips": brute.Trip, "orders": brute.Shopping} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			gaps := 0
			for seed, r := range brute.Seeds(brute.Scaled(400)) {
				task := random(r, 3)
				env, err := episode.NewEnvironment(task, oracle.Options{})
				if err != nil { // its objective is unbounded
					continue
				}
				best, hasPlan := brute.Best(task)
				if !hasPlan {
					continue
				}
				a := newAgent(t, env, task)
				a.readSome(r)
				var shown []model.Number
				showsPlan := false
				for candidate := range brute.Candidates(a.withLegsRead()) {
					if candidate.Valid && a.hasRead(candidate.Plan()) && (!showsPlan || brute.Compare(task.Terms(), candidate.Values, shown) < 0) {
						shown, showsPlan = candidate.Values, true
					}
				}

				got := a.submit(object{"clarification": object{"text": "?"}}).Episode
				about := brute.Shown{Value: []any{seed, task, a.facts, got}}
				require.Equal(t, showsPlan, got.InformationGap != nil, "%v", about)
				var want model.Number
				for k := 0; k < len(shown) && want == 0; k++ {
					want = (shown[k] - best[k]) * task.Terms()[k].Sense.Sign()
				}
				if showsPlan {
					require.Equal(t, want, *got.InformationGap, "%v", about)
				}
				if want > 0 {
					gaps++
				}
			}
			if brute.LongRun() { // the short run has too few tasks with a gap
				assert.Greater(t, gaps, 5)
			}
		})
	}
}
