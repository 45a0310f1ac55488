// Package search finds the best itinerary of a single day, and proves that it is the best.
//
// # Method
//
// A day is an elementary shortest path problem with resource constraints, and is solved by forward labelling (Dumas,
// Desrosiers, Gélinas and Solomon, 1995, for tours with time windows; Feillet, Dejax, Gendreau and Gueguen, 2004, for
// optional visits). A label is a partial plan, reduced to what its future depends on:
//
//   - its site;
//   - its resources: the time, when each activity with a gap may start, each sum so far, and the values that it has of
//     each distinct field;
//   - its open activities: those that are not done and can still be.
//
// A label is extended by one path and one activity, at one of its places, at a time (extend.go). It is dropped if another dominates it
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
// the compiled problem, and the goal that states this as limits. Where the goal keeps ties, a pass drops only labels
// that cannot beat the incumbent in the objective's order. If it truncates nothing, it has settled all terms at once.
//
// # Words
//
//   - A term is one entry of the objective (model.Term). To settle it is to find its optimum, and prove that.
//   - A measure is a term, or a sum that the task limits: the budget, a side of a model.Limit, or a count of the rule
//     choose (model.Choose), which asks for at least or at most so many activities with a tag.
//   - A tally is a plan's sum in each measure, and the values that it holds of each field that a limit counts (day.Distinct).
//   - The guide is the measure, or the time, by which labels are ranked (day.Goal).
//   - The meter (solver.Meter) counts work against the task's limits, in steps of about a microsecond.
//   - Any other step is an item of a plan, a ride or an activity (model.Step), unless it is called a subgradient step.
//   - Credit is the work that the dearer tools may do. Each pass earns them some, in proportion to its own.
//   - A gap is the least time from the end of one activity to the start of another that is linked after it (model.Link).
//   - The buffer is a term: how much longer every leg could take, with the plan still fitting. To try one, each leg gets
//     that much padding. The term finish is still read from the unpadded times.
//   - An appointment is an activity with a fixed start (model.Activity.Start). To draw an activity out is to stay longer
//     than its least minutes.
//   - A timing is one way to do an activity that has soft times: it keeps some, and pays for the others (day.Timing).
//   - A replan mends a plan that is under way (model.Past). Its kept steps are the leading ones, which stay as they are,
//     and the search sees only the rest.
package search
