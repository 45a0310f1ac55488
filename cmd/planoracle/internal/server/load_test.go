package server

import (
	"flag"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var loadTime = flag.Duration("load", time.Minute, "how long each part of BenchmarkLoad lasts")

// latencies counts requests in steps of a tenth of a millisecond. Its size is fixed, so that it leaves the heap flat.
type latencies [100_000]atomic.Int64

const latencyStep = 100 * time.Microsecond

func (l *latencies) add(d time.Duration) { l[min(int(d/latencyStep), len(l)-1)].Add(1) }

// percentile is in milliseconds, rounded up.
func (l *latencies) percentile(percent, total int64) float64 {
	steps := 0
	for seen := int64(0); seen*100 < total*percent; steps++ {
		seen += l[steps].Load()
	}
	return float64(steps) * latencyStep.Seconds() * 1000
}

// liveMegabytes holds the clients back, or it would count whatever they allocate during the collection.
func liveMegabytes(pause *sync.RWMutex) float64 {
	pause.Lock()
	defer pause.Unlock()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// BenchmarkLoad has 64 clients ask at random about 1,000 tasks, and compares each response with the library's. The
// clients share the server's process, and so its cores and its heap. The cache holds all the tasks, or a few of them.
func BenchmarkLoad(b *testing.B) {
	all := exchanges(b, 1000, 9)
	b.Run("cached", func(b *testing.B) { load(b, all, 256e6) })
	b.Run("evicting", func(b *testing.B) { load(b, all, 4e6) })
}

func load(b *testing.B, all []exchange, cacheBytes int64) {
	const clients = 64
	s := start(b, Config{Jobs: runtime.GOMAXPROCS(0), CacheBytes: cacheBytes})
	var times latencies
	var requests atomic.Int64
	var early, late float64
	for b.Loop() {
		var over atomic.Bool
		var pause sync.RWMutex
		var group sync.WaitGroup
		for client := range uint64(clients) {
			group.Go(func() {
				for r := rand.New(rand.NewPCG(client, 1)); !over.Load(); requests.Add(1) {
					pause.RLock()
					e, began := all[r.IntN(len(all))], time.Now()
					got := s.call(b.Context(), e.path, e.body)
					pause.RUnlock()
					times.add(time.Since(began))
					if got.body != e.want {
						b.Errorf("%s %s\ngot %d %s\nwant %s", e.path, e.body, got.code, got.body, e.want)
						return
					}
				}
			})
		}
		time.Sleep(*loadTime / 6)
		early = liveMegabytes(&pause)
		time.Sleep(*loadTime * 5 / 6)
		late = liveMegabytes(&pause)
		over.Store(true)
		group.Wait()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(requests.Load())/b.Elapsed().Seconds(), "requests/s")
	b.ReportMetric(times.percentile(50, requests.Load()), "p50-ms")
	b.ReportMetric(times.percentile(99, requests.Load()), "p99-ms")
	b.ReportMetric(early, "early-heap-MB")
	b.ReportMetric(late, "late-heap-MB")
}
