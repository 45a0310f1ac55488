// Package queue is the priority queue of the labelling search and of its completion bounds: a binary heap.
// container/heap would allocate for each item.
package queue

// Queue gives the least key first, and among those the highest index: of labels, the newest, which has come furthest.
type Queue []Item

// Item is an index that waits under a key.
type Item struct {
	Key   int64
	Index int32
}

func (a Item) before(b Item) bool {
	return a.Key < b.Key || a.Key == b.Key && a.Index > b.Index
}

// Push adds an item.
func (q *Queue) Push(item Item) {
	*q = append(*q, item)
	heap := *q
	hole := len(heap) - 1
	for hole > 0 && item.before(heap[(hole-1)/2]) {
		heap[hole] = heap[(hole-1)/2]
		hole = (hole - 1) / 2
	}
	heap[hole] = item
}

// Pop removes the first item, which is the one at index 0.
func (q *Queue) Pop() Item {
	heap := *q
	first, last := heap[0], heap[len(heap)-1]
	heap = heap[:len(heap)-1]
	*q = heap
	hole := 0
	for child := 1; child < len(heap); child = 2*hole + 1 {
		if child+1 < len(heap) && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(last) {
			break
		}
		heap[hole] = heap[child]
		hole = child
	}
	if len(heap) > 0 {
		heap[hole] = last
	}
	return first
}
