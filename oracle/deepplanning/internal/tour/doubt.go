package tour

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

// wellPlaced is a wish about a hotel's location. No constraint has a field for that, and the tables cannot settle it.
var wellPlaced = lazy.MustCompile(`(?i)(?:convenient(?:ly)?|central(?:ly)?|well)[ -]locat\w+|location[^.,;]{0,24}(?:convenient|central)|` +
	`(?:close to|near) (?:the )?(?:city cent\w+|downtown)|(?:位置|地段|交通|通勤|出行)[^。，；]{0,6}(?:方便|便利)|(?:离|靠近)市(?:区|中心)`)

// DoubtsOfOthers names a reading of the query on which nothing but the stored answer meets its wishes, if there is one.
func (c *Case) DoubtsOfOthers() []string {
	onlyHotels := !slices.ContainsFunc(slices.Collect(maps.Keys(c.Others)), func(id string) bool { return !strings.HasPrefix(id, "hotel_") })
	words := wellPlaced.FindString(c.query.Text)
	if words == "" || !onlyHotels {
		return nil
	}
	return []string{fmt.Sprintf("the query says %q, which its constraints do not, and which may rule the other hotels out", words)}
}
