//go:build unix

package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// bigOrder is a kind of order with five needs, for one category each.
type bigOrder struct {
	name                       string
	categories, brands, stores int
	shipping                   bool
	// fields are the task's others, as JSON.
	fields string
}

func (o bigOrder) text(products int, seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 0))
	typicalPrice := make([]float64, o.categories)
	for i := range typicalPrice {
		typicalPrice[i] = []float64{80, 150, 260, 420, 700}[r.IntN(5)]
	}
	lines := make([]string, products)
	for p := range lines {
		category := p % o.categories
		lines[p] = fmt.Sprintf(`{"id":"p%d","price":%.*f,"stock":%d,"brand":"b%d","store":"s%d","category":"c%d","delivery_days":%d,"rating":{"score":%.1f}}`,
			p, r.IntN(3), typicalPrice[category]*(1+0.7*r.Float64()), r.IntN(5), r.IntN(o.brands), r.IntN(o.stores), category, 1+r.IntN(6), 3.5+1.5*r.Float64())
	}
	fields := o.fields
	if o.shipping {
		fields += `,"shipping":[` + numbered(o.stores, `{"store":"s#","fee":10,"free_from":299}`, ",") + `]`
	}
	needs := numbered(5, `{"id":"n#","where":{"category":"c#","rating.score":{"gt":3.7}}}`, ",")
	return `{"version":1,"id":"t","kind":"shopping","products":[` + strings.Join(lines, ",") + `],"needs":[` + needs + `],` + fields + `}`
}

func bigOrders() []bigOrder {
	const (
		cost    = `"objective":[{"minimize":"cost"}]`
		onCart  = `{"id":"A","threshold":500,"amount":60,"count":2},{"id":"B","threshold":900,"percent":10,"cap":150}`
		onParts = `{"id":"C","scope":"brand","threshold":400,"amount":60,"count":2},{"id":"D","scope":"store","threshold":1000,"amount":180}`
		coupons = `,"coupons":[` + onCart + `,` + onParts + `]`
		soft    = `,"soft":{"needs.n0.where.rating.score":2,"needs.n1":1}`
	)
	return []bigOrder{
		{"few-match", 2000, 15, 10, true, cost + coupons},
		{"no-coupons", 5, 15, 10, true, cost},
		{"cart-coupons", 5, 15, 10, true, cost + `,"coupons":[` + onCart + `]`},
		{"consume", 5, 15, 10, true, cost + coupons},
		{"independent", 5, 15, 10, true, cost + coupons + `,"stacking":"independent"`},
		{"sequential", 5, 15, 10, true, cost + coupons + `,"stacking":"sequential"`},
		{"extras", 5, 15, 10, false, cost + coupons + `,"extras":true`},
		{"second-term", 5, 15, 10, false, `"objective":[{"minimize":"cost"},{"minimize":"delivery_days"}]` + coupons},
		{"budget-min", 5, 15, 10, false, cost + coupons + `,"budget":{"min":1700}`},
		{"soft", 5, 15, 10, false, cost + coupons + soft},
		{"many-stores", 5, 300, 200, true, cost + `,"coupons":[` + onCart + `]`},
		{"many-stores-with-coupons", 5, 300, 200, true, cost + coupons},
	}
}

// BenchmarkCatalogues gives the processor time of the whole command on big orders, and how many of them it proves.
func BenchmarkCatalogues(b *testing.B) {
	const seeds = 5
	for _, order := range bigOrders() {
		for _, products := range []int{5000, 50_000} {
			b.Run(fmt.Sprint(order.name, "/", products), func(b *testing.B) {
				path := filepath.Join(b.TempDir(), "task.json")
				var times []time.Duration
				var proved float64
				for b.Loop() {
					for seed := range uint64(seeds) {
						require.NoError(b, os.WriteFile(path, []byte(order.text(products, seed)), 0o600))
						runtime.GC()
						began := processorTime(b)
						status := run(b.Context(), []string{"solve", "--json", "--jobs=1", "--no-explain", "--time-limit=2s", path}, nil, io.Discard, os.Stderr)
						times = append(times, processorTime(b)-began)
						require.NotEqual(b, badInput.exitStatus(), status)
						if status == 0 {
							proved++
						}
					}
				}
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds(), "median-s")
				b.ReportMetric(times[len(times)-1].Seconds(), "slowest-s")
				b.ReportMetric(proved/float64(len(times)), "proved")
			})
		}
	}
}
