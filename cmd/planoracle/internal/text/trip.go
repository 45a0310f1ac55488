package text

import "github.com/planoracle/planoracle/model"

// trip writes a plan day by day, and then its bill by kind.
func (p *page) trip(w *Wording, result *model.Result) {
	steps := w.Steps(result.Plan, result.Charges)
	byDay := map[model.Count]model.Money{}
	byKind := map[model.ChargeKind]model.Money{}
	for _, c := range result.Charges {
		byDay[max(1, steps[c.Step-1].Day)] += c.Amount
		byKind[c.Kind] += c.Amount
	}
	var rows [][]string
	day := model.Count(0)
	for _, step := range steps {
		for ; day < max(1, step.Day); day++ {
			rows = append(rows, []string{w.Day(int(day + 1)), "", "", "", Amount(byDay[day+1])})
		}
		rows = append(rows, []string{"  " + step.Times, step.What, step.Note, Amount(step.Cost), ""})
	}
	if len(rows) == 0 {
		p.linef("  nothing to do")
	}
	if total := *result.Plan.Total; total > 0 {
		rows = append(rows, []string{"total", "", "", "", total.String()})
	}
	for _, kind := range []struct {
		model.ChargeKind
		name string
	}{{model.ChargeService, "services"}, {model.ChargeLodging, "lodging"}, {model.ChargeActivity, "activities"}, {model.ChargeFare, "rides"}} {
		if sum := byKind[kind.ChargeKind]; sum > 0 {
			rows = append(rows, []string{"  " + kind.name, "", "", sum.String(), ""})
		}
	}
	p.table(rows, 3)
}
