package read

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A name is read eight bytes at a time, so every byte is tried in every place of the first words.
func TestShortNamesAreReadAsLongOnesAre(t *testing.T) {
	for place := range 3 * wordBytes {
		for c := range 256 {
			text := `"` + strings.Repeat("a", place) + string([]byte{byte(c)}) + `n", "more": "to fill the words"`
			got := scanner{text: text}
			want := scanner{text: text, at: 1}
			require.Equal(t, want.longName(), got.name(), "%q", text)
			require.Equal(t, want, got, "%q", text)
		}
	}
}
