package compiled

// Cluster is subproblems with one city, visit list and quota, and perhaps one destination and deadline.
type Cluster struct {
	// Relaxed lasts as long as any member, and may stop at any lodging, so a completion bound for it holds for them all.
	Relaxed Subproblem
	Members []int32
}

// Membership has the clusters of a subproblem, each within the one before. The first may end anywhere, the second ends
// where the subproblem does, and the third also has its deadline.
type Membership [3]int32

// anyLodging stands for the old lodging of a cluster's relaxed subproblem.
const anyLodging = -2

type clusterKey struct {
	city                 int
	visitList, quota, to int32
	deadline             int64
}

func (c *compiler) listClusters() {
	t := c.trip
	var keys numbering[clusterKey]
	join := func(member int, to int32, deadline int64) int32 {
		sub := &t.Subproblems[member]
		index := keys.of(clusterKey{sub.city, sub.VisitList, sub.Quota, to, deadline})
		if int(index) == len(t.Clusters) {
			relaxed := *sub
			relaxed.To = to
			relaxed.OldLodging = anyLodging
			t.Clusters = append(t.Clusters, Cluster{Relaxed: relaxed})
		}
		cluster := &t.Clusters[index]
		cluster.Relaxed.Start = min(cluster.Relaxed.Start, sub.Start)
		cluster.Relaxed.Deadline = max(cluster.Relaxed.Deadline, sub.Deadline)
		cluster.Members = append(cluster.Members, int32(member))
		return index
	}
	const anyDeadline = -Infinity
	t.ClustersOf = make([]Membership, len(t.Subproblems))
	for i := range t.Subproblems {
		sub := &t.Subproblems[i]
		t.ClustersOf[i] = Membership{join(i, None, anyDeadline), join(i, sub.To, anyDeadline), join(i, sub.To, sub.Deadline)}
	}
}
