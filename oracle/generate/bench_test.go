package generate_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/oracle/generate"
)

// BenchmarkMedium makes tasks of a fresh seed, and writes each with its truth. Run it with -cpu 1.
func BenchmarkMedium(b *testing.B) {
	for _, kind := range kinds {
		for _, shares := range []struct {
			name                string
			infeasible, missing float64
		}{{"with plans", 0, 0}, {"7-2-1", 0.2, 0.1}, {"thirds", third, third}, {"infeasible", 1, 0}} {
			b.Run(string(kind)+"/"+shares.name, func(b *testing.B) {
				stream, err := generate.New(generate.Recipe{Kind: kind, Count: b.N, Seed: rand.Uint64(), Infeasible: shares.infeasible, Missing: shares.missing})
				require.NoError(b, err)
				for index := range b.N {
					task, truth, err := stream.TaskAndTruth(b.Context(), index)
					require.NoError(b, err)
					_, err = json.Marshal([]any{task, truth})
					require.NoError(b, err)
				}
				b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "tasks/s")
			})
		}
	}
}
