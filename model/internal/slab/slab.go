// Package slab hands out small values from blocks, to save allocations.
package slab

// Slab is the block that is being filled. The zero value is ready for use.
type Slab[T any] []T

// A block doubles from the least size to the most, so that a few values waste little and many need few blocks.
const (
	leastBlock = 32
	mostBlock  = 1024
)

// Add stores a value, and points to it.
func (s *Slab[T]) Add(value T) *T {
	if len(*s) == cap(*s) {
		*s = make([]T, 0, min(mostBlock, 2*cap(*s)+leastBlock))
	}
	*s = append(*s, value)
	return &(*s)[len(*s)-1]
}
