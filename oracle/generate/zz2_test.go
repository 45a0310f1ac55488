package generate

import (
	"encoding/json"
	"fmt"
	"github.com/planoracle/planoracle/model"
	"os"
	"sort"
	"testing"
	"time"
)

func TestYY(t *testing.T) {
	k := os.Getenv("YY")
	if k == "" {
		t.Skip()
	}
	s, _ := New(Recipe{Kind: model.Kind(k), Count: 1000, Infeasible: 1, Seed: 9})
	type r struct {
		d time.Duration
		c model.Cause
		i int
		t *model.Task
	}
	var all []r
	by := map[model.Cause][]float64{}
	for i := range 1000 {
		t0 := time.Now()
		task, tr, _ := s.TaskAndTruth(t.Context(), i)
		d := time.Since(t0)
		all = append(all, r{d, tr.Cause, i, task})
		by[tr.Cause] = append(by[tr.Cause], d.Seconds()*1000)
	}
	for c, x := range by {
		sort.Float64s(x)
		sum := 0.0
		for _, v := range x {
			sum += v
		}
		fmt.Printf("%s n=%d mean %.1f med %.1f max %.0f\n", c, len(x), sum/float64(len(x)), x[len(x)/2], x[len(x)-1])
	}
	sort.Slice(all, func(a, b int) bool { return all[a].d > all[b].d })
	for n, a := range all[:14] {
		fmt.Println(a.d, a.c, a.t.Transfers, len(a.t.Limits), a.t.Fixed, a.t.Budget.Min != nil, a.t.Extras)
		b, _ := json.Marshal(a.t)
		os.WriteFile(fmt.Sprintf("/tmp/slow-%s-%d.json", k, n), b, 0o644)
	}
}
