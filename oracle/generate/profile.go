package generate

import (
	"cmp"
	"fmt"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/generate/internal/draft"
)

// Profile says what tasks are like: their sizes, their mix of rules and causes, how tight they are, and the products or
// places that they draw on. The zero value stands for none.
type Profile struct{ drafting draft.Profile }

// ProfileText is a level's profile in YAML, with a comment on each field.
func ProfileText(kind model.Kind, level Level) (string, error) {
	_, text, err := draft.Level(kind, string(cmp.Or(level, Medium)))
	return text, err
}

// ReadProfile takes what a record leaves out from its level. The kind and the level may be empty; the record may
// state them too, but no others. The error is a *model.Error.
func ReadProfile(record model.Record, kind model.Kind, level Level) (*Profile, error) {
	var stated struct {
		Kind  model.Kind `json:"kind"`
		Level Level      `json:"level"`
	}
	if err := record.Decode(&stated); err != nil {
		return nil, err
	}
	if err := cmp.Or(agree("kind", stated.Kind, kind), agree("level", stated.Level, level)); err != nil {
		return nil, record.Locate(err)
	}
	kind = cmp.Or(stated.Kind, kind)
	if kind == "" {
		return nil, record.Locate(&model.Error{Cause: `it needs "kind: travel" or "kind: shopping", unless the kind is given beside it`})
	}
	level = cmp.Or(stated.Level, level, Medium)
	profile, _, err := draft.Level(kind, string(level))
	if err != nil {
		return nil, record.Locate(err)
	}
	if err := draft.Read(profile, record); err != nil {
		return nil, err
	}
	return &Profile{profile}, nil
}

func agree[T ~string](field string, stated, asked T) error {
	if stated == "" || asked == "" || stated == asked {
		return nil
	}
	return &model.Error{Path: model.Path{field}, Cause: fmt.Sprintf("the profile is for %q, and %q was asked for", stated, asked)}
}
