package brute

import (
	"os"
	"strings"
)

// drawsRules reports whether random tasks of a sort (day, trip or order) draw limits and the rules that go with them.
func drawsRules(sort string) bool { return strings.Contains(os.Getenv("RULES"), sort) }
