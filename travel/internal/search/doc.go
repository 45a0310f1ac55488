// Package search finds the best itinerary of a single day, and proves that it is the best.
//
// # Method
//
// A day is an elementary shortest path problem with resource constraints, and is solved by forward labelling (Dumas,
// Desrosiers, Gélinas and Solomon, 1995, for tours with time windows; Feillet, Dejax, Gendreau and Gueguen, 2004, for
// optional visits). A label is a partial plan, reduced to what its future depends on:
//
//   - its site;
//   - its resources: the time, when each activity with a gap may start, and each sum so far;
//   - its open activities: those that are not done and can still be.
//
// A label is extended by one path and one activity at a time (extend.go). It is dropped if another dominates it
// (dominance.go), or if a completion bound shows that it leads to no plan better than the incumbent (prune.go). The
// bounds are cheap ones (estimator.go) and, once the search has lasted, that of package ngroute.
//
// The labelling runs as a beam search (beam.go), again and again with a wider beam, as in complete anytime beam search
// (Zhang, 1998). Narrow passes find good plans early. Between passes, package localsearch looks for better ones.
//
// # Why it is exact
//
// A beam is a heuristic, but each pass notes the least bound of the labels that it had no room for. Every other label
// was extended, dominated or bounded. So a pass that truncates nothing is the whole labelling, and a proof. Any other
// gives a bound: no better plan lies below what it noted. A pass that a limit stops notes the labels that are left in
// the same way.
//
// The objective's terms are settled one at a time, each with the earlier ones held at their optima. Package day has
// the compiled problem, and the goal that states this as limits.
package search
