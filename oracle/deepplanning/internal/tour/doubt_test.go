package tour

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnotherHotelIsInDoubtWhereTheQueryMindsTheLocation(t *testing.T) {
	hotels := map[string][]string{"hotel_price_range": {"Tern Inn East"}}
	for text, doubted := range map[string]bool{
		"Find a conveniently located hotel for 300.":          true,
		"Under 300, and the location should be convenient.":   true,
		"酒店要位置便利，三百元以内。":                                      true,
		"I often stay at Tern Inn, and find it convenient.":   false,
		"Take a convenient train, and a hotel for under 300.": false,
	} {
		c := &Case{query: &Query{Text: text}, Others: hotels}
		assert.Equal(t, doubted, c.DoubtsOfOthers() != nil, text)
		c.Others = map[string][]string{"hotel_price_range": {"Tern Inn East"}, "train_seat_status_outbound": {"G3"}}
		assert.Empty(t, c.DoubtsOfOthers(), "another train ties on any reading")
	}
}
