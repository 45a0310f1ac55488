package ngroute

import "math/bits"

const (
	// bucketBits makes a bucket some minutes of a day, and the buckets few enough to clear for each labelling.
	bucketBits  = 8
	bucketCount = 1 << bucketBits
	// maxSpareBucket is the most room that a bucket keeps, as the next labelling's crowd may be in other buckets.
	maxSpareBucket = 1 << 12
)

// queue holds the labels that wait, to be taken latest first. They lie unsorted in buckets of time, where most are
// dominated before their turn. Only the current bucket is sorted, as a heap.
type queue struct {
	buckets [bucketCount][]backwardLabel
	current int
	heap    labelHeap
	// Bucket 0 begins at startTime, and each is 2^shift long.
	startTime int64
	shift     int
	// bucketed counts the labels that were ever put in a bucket. Their room is not given back during a labelling.
	bucketed int
}

func (q *queue) reset(startTime, deadline int64) {
	for k := range q.buckets {
		q.buckets[k] = q.buckets[k][:0]
		if cap(q.buckets[k]) > maxSpareBucket {
			q.buckets[k] = nil
		}
	}
	q.current = bucketCount
	q.heap = q.heap[:0]
	q.bucketed = 0
	q.startTime = startTime
	length := uint64(max(0, deadline-startTime))
	q.shift = max(0, bits.Len64(length)-bucketBits)
}

// bucketOf is negative for a time before the start.
func (q *queue) bucketOf(time int64) int { return int((time - q.startTime) >> q.shift) }

func (q *queue) putInBucket(bucket int, label backwardLabel) {
	q.buckets[bucket] = append(q.buckets[bucket], label)
	q.bucketed++
}

// size is how many labels take up room.
func (q *queue) size() int { return q.bucketed + len(q.heap) }

// labelHeap is a binary heap. It is written out, as container/heap would box each of these millions of labels.
type labelHeap []backwardLabel

// precedes puts the latest first and, of those, the cheapest, which is the likeliest to dominate the others.
func (l *backwardLabel) precedes(other *backwardLabel) bool {
	if l.leaveBy != other.leaveBy {
		return l.leaveBy > other.leaveBy
	}
	return l.cost < other.cost
}

func (h *labelHeap) push(label backwardLabel) {
	*h = append(*h, label)
	heap := *h
	hole := len(heap) - 1
	for hole > 0 {
		parent := (hole - 1) / 2
		if !label.precedes(&heap[parent]) {
			break
		}
		heap[hole] = heap[parent]
		hole = parent
	}
	heap[hole] = label
}

func (h *labelHeap) pop() backwardLabel {
	heap := *h
	size := len(heap) - 1
	first, last := heap[0], heap[size]
	hole := 0
	for child := 1; child < size; child = 2*hole + 1 {
		if child+1 < size && heap[child+1].precedes(&heap[child]) {
			child++
		}
		if !heap[child].precedes(&last) {
			break
		}
		heap[hole] = heap[child]
		hole = child
	}
	heap[hole] = last
	*h = heap[:size]
	return first
}
