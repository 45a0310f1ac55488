package compiled

// Cluster is subproblems with one city, visit list and quota, and perhaps one destination.
type Cluster struct {
	// Relaxed lasts as long as any member, and may stop at any lodging, so a completion bound for it holds for them all.
	Relaxed Subproblem
	Members []int32
}

// Membership has the two clusters of a subproblem. The wide one may end anywhere, and the narrow one ends where it does.
type Membership struct{ Wide, Narrow int32 }

// anyLodging stands for the old lodging of a cluster's relaxed subproblem.
const anyLodging = -2

type clusterKey struct {
	city                 int
	visitList, quota, to int32
}

func (c *compiler) listClusters() {
	t := c.trip
	var keys numbering[clusterKey]
	join := func(member int, to int32) int32 {
		sub := &t.Subproblems[member]
		index := keys.of(clusterKey{sub.city, sub.VisitList, sub.Quota, to})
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
	t.ClustersOf = make([]Membership, len(t.Subproblems))
	for i := range t.Subproblems {
		t.ClustersOf[i].Wide = join(i, None)
		t.ClustersOf[i].Narrow = join(i, t.Subproblems[i].To)
	}
}
