package mip_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/solver/mip"
)

// ablationLimit keeps a variant that cannot prove a suite from taking hours over it.
const ablationLimit = time.Second

// BenchmarkAblation solves each suite of orders with one part of the search left out. The variants take turns on each
// task, so that a machine's changing speed falls on all alike. PLANORACLE_SUITES names other files, by a pattern.
func BenchmarkAblation(b *testing.B) {
	paths, err := filepath.Glob(cmp.Or(os.Getenv("PLANORACLE_SUITES"), "../../../shared/cases/shopping-*.jsonl"))
	require.NoError(b, err)
	if len(paths) == 0 {
		b.Skip("the suites are not beside this checkout")
	}
	for _, path := range paths {
		if strings.HasSuffix(path, ".known.jsonl") {
			continue
		}
		b.Run(strings.TrimSuffix(filepath.Base(path), ".jsonl"), func(b *testing.B) {
			tasks := readTasks(b, path)
			for b.Loop() {
				ablate(b, tasks)
			}
		})
	}
}

func ablate(b *testing.B, tasks []*model.Task) {
	b.Helper()
	seconds, open := map[string]float64{}, map[string]float64{}
	for _, task := range tasks {
		for _, part := range mip.Ablations {
			restore := mip.Without(part)
			began := time.Now()
			result, err := oracle.Solve(b.Context(), task, oracle.Options{TimeLimit: ablationLimit, NoExplain: true})
			seconds[part] += time.Since(began).Seconds()
			restore()
			require.NoError(b, err)
			if result.Status == model.Bounded || result.Status == model.Unknown {
				open[part]++
			}
		}
	}
	for _, part := range mip.Ablations {
		b.ReportMetric(seconds[part]/seconds[mip.Ablations[0]], "times-without-"+part)
		b.ReportMetric(open[part], "open-without-"+part)
	}
}

func readTasks(b *testing.B, path string) (tasks []*model.Task) {
	b.Helper()
	file, err := os.Open(path)
	require.NoError(b, err)
	for record, err := range model.Records(path, file) {
		require.NoError(b, err)
		task, err := record.Task()
		require.NoError(b, err)
		tasks = append(tasks, task)
	}
	require.NoError(b, file.Close())
	return tasks
}
