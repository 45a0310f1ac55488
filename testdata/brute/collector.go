package brute

import (
	"os"
	"runtime/debug"
)

// Brute force makes much garbage and keeps little, so at the usual pace the collector takes a third of a test's time.
func init() {
	const percent = 600
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
