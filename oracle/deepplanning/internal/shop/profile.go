package shop

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

const (
	sizeField   = "size"
	genderField = "target_demographic"

	// The profile's tests have fields of their own, so that their ids tell them from what a need states.
	profileSize   = "profile.size"
	profileGender = "profile.gender"
	fitting       = "fits"
	notFitting    = "does not fit"

	men    = "men"
	women  = "women"
	unisex = "unisex"
)

var profileFields = []string{profileGender, profileSize}

// profile is what user_info.json says of the buyer's body.
type profile struct {
	Demographics struct {
		Gender string `json:"gender"`
	} `json:"demographics"`
	Body struct {
		Sizes map[garment]model.Value `json:"standard_sizes"`
	} `json:"body_profile"`
}

// fit says how well a product suits the buyer.
type fit int

const (
	misfit fit = iota
	// doubtful counts as a fit only for a reference product. So a doubt neither faults the stored cart nor beats it.
	doubtful
	plainFit
)

var demographics = map[string]string{"male": men, "man": men, "m": men, "男": men, "female": women, "woman": women, "f": women, "女": women}

// demographic is men, women or "".
func (b *profile) demographic() string { return demographics[model.Fold(b.Demographics.Gender)] }

// size is "" if the profile has none.
func (b *profile) size(kind garment) string {
	if v := b.Body.Sizes[kind]; v != (model.Value{}) {
		return strings.TrimSpace(v.String())
	}
	return ""
}

var wearerWord = lazy.MustCompile(`\b(men|women|kid|boy|girl|youth)(?:s|['’]s)?\b`)

// wearerIn gives whom a name is for, or "".
func wearerIn(name string) string {
	parts := wearerWord.FindStringSubmatch(model.Fold(name))
	if parts == nil {
		return ""
	}
	return parts[1]
}

// judge says whether a product passes one of the profile's tests, and what that rests on.
func (b *profile) judge(p *model.Product, field string) (verdict fit, facts string) {
	if field == profileGender {
		return b.judgeGender(p)
	}
	return b.judgeSize(p)
}

func (b *profile) judgeGender(p *model.Product) (verdict fit, facts string) {
	target := textOf(p, genderField)
	wearer := wearerIn(textOf(p, nameField))
	facts = fmt.Sprintf("it is for %s, and the buyer is %s", target, b.Demographics.Gender)
	switch folded := model.Fold(target); {
	case folded == "":
		return plainFit, "it is for anyone"
	case folded == unisex && wearer != "" && wearer != b.demographic():
		return doubtful, fmt.Sprintf("it is listed as %s but named %q, and the buyer is %s", target, textOf(p, nameField), b.Demographics.Gender)
	case folded == unisex || folded == b.demographic():
		return plainFit, facts
	}
	return misfit, facts
}

var anySize = lazy.MustCompile(`^(?:|(?:one|free)[ -]?size.*|os|均码)$`)

func (b *profile) judgeSize(p *model.Product) (verdict fit, facts string) {
	size := textOf(p, sizeField)
	if anySize.MatchString(model.Fold(size)) {
		return plainFit, "it has one size for all"
	}
	_, kind := garmentOf(p)
	kinds := []garment{kind}
	if kind == outfits {
		kinds = []garment{tops, bottoms}
	}
	var takes []string
	verdict = plainFit
	for _, kind := range kinds {
		own := b.size(kind)
		if own == "" {
			takes = append(takes, fmt.Sprintf("any size in %s", kind))
			continue
		}
		takes = append(takes, fmt.Sprintf("%s in %s", own, kind))
		if !strings.EqualFold(own, size) {
			verdict = misfit
		}
	}
	facts = fmt.Sprintf("it is size %s, and the buyer takes %s", size, strings.Join(takes, " and "))
	if verdict == plainFit {
		return plainFit, facts
	}
	// The benchmark may count the product as another kind than we do.
	for _, other := range []garment{tops, bottoms, shoes} {
		if !strings.EqualFold(b.size(other), size) {
			continue
		}
		if !slices.Contains(kinds, other) {
			facts += fmt.Sprintf(" (%s in %s)", size, other)
		}
		return doubtful, facts
	}
	return misfit, facts
}

// openFields lists the profile's tests that a need leaves open. A need for someone of another gender or age has none.
func (b *profile) openFields(where model.Where) (fields []string) {
	for _, target := range where[genderField].AnyOf {
		if folded := model.Fold(target.String()); folded != unisex && folded != b.demographic() {
			return nil
		}
	}
	for _, name := range operands(where[nameField]) {
		if wearer := wearerIn(name.value.String()); wearer != "" && wearer != b.demographic() {
			return nil
		}
	}
	if _, stated := where[genderField]; !stated && b.demographic() != "" {
		fields = append(fields, profileGender)
	}
	if _, stated := where[sizeField]; !stated && len(b.Body.Sizes) > 0 {
		fields = append(fields, profileSize)
	}
	return fields
}

var someoneElse = lazy.MustCompile(`(?i)\b(?:my|our) (?:\pL+ )?(?:wife|husband|partner|(?:boy|girl)?friend|son|daughter|kid|child|children|` +
	`mother|mom|father|dad|brother|sister|niece|nephew|family)s?\b|\ba (?:gift|present|friend)\b`)

// applyProfile adds the profile's tests to the needs, and to each product whether it passes them.
func (c *Case) applyProfile() {
	if gender := c.profile.Demographics.Gender; gender != "" && c.profile.demographic() == "" {
		c.remarkf("the buyer's gender %q is not known, so it is not tested", gender)
	}
	for k := range c.Task.Needs {
		where := c.Task.Needs[k].Where
		fields := c.profile.openFields(where)
		if c.isForSomeoneElse(k, fields) {
			continue
		}
		for _, field := range fields {
			where[field] = model.Test{AnyOf: []model.Value{model.Text(fitting)}}
		}
	}
	for _, field := range profileFields {
		c.markFits(field)
	}
}

// isForSomeoneElse takes the query's word for it only if the reference product is not the buyer's either.
func (c *Case) isForSomeoneElse(need int, fields []string) bool {
	stored := c.storedFor(need)
	person := someoneElse.FindString(c.request.Query)
	if stored == nil || person == "" {
		return false
	}
	for _, field := range fields {
		if verdict, _ := c.profile.judge(stored, field); verdict == misfit {
			c.remarkf("need %d is taken to be for someone else: the query speaks of %q, and the reference product %s does not fit the buyer", need+1, person, stored.ID)
			return true
		}
	}
	return false
}

// markFits gives every product a field of the profile, if a need tests it.
func (c *Case) markFits(field string) {
	var tested []int
	for k, need := range c.Task.Needs {
		if _, tests := need.Where[field]; tests {
			tested = append(tested, k)
		}
	}
	if tested == nil {
		return
	}
	for i := range c.Task.Products {
		p := &c.Task.Products[i]
		p.Attributes[field] = model.Text(notFitting)
		if verdict, _ := c.profile.judge(p, field); verdict == plainFit {
			p.Attributes[field] = model.Text(fitting)
		}
	}
	for _, k := range tested {
		stored := c.storedFor(k)
		if stored == nil {
			continue
		}
		switch verdict, facts := c.profile.judge(stored, field); verdict {
		case doubtful:
			stored.Attributes[field] = model.Text(fitting)
			c.remarkf("the reference product %s is taken to fit the buyer, although %s", stored.ID, facts)
		case misfit:
			c.remarkf("the reference product %s does not fit the buyer: %s", stored.ID, facts)
		case plainFit:
		}
	}
}

// stated is a need without the profile's tests.
func stated(need model.Need) *model.Need {
	need.Where = maps.Clone(need.Where)
	for _, field := range profileFields {
		delete(need.Where, field)
	}
	return &need
}

// Misfits gives a failed check for each test of the profile that kept a product of a plan from a need that it left unmet.
func (c *Case) Misfits(plan *model.Plan, grade *model.Grade) (checks []model.Check) {
	if plan == nil {
		return nil
	}
	for _, need := range c.Task.Needs {
		whole := string(model.Condition{Kind: model.OnNeed, Owner: need.ID}.ID())
		if !slices.ContainsFunc(grade.Checks, func(check model.Check) bool { return check.ID == whole && check.Failed() }) {
			continue
		}
		for _, field := range profileFields {
			if lines, sentences := c.misfitsOf(plan, need, field); lines != nil {
				id := model.Condition{Kind: model.OnWhere, Owner: need.ID, Part: field}.ID()
				found := model.Fault{Code: fault.ProfileMisfit, Lines: lines, Need: need.ID, Field: field, Text: strings.Join(sentences, "; ")}
				checks = append(checks, model.NewCheck(string(id), model.LayerLocal, found))
			}
		}
	}
	return checks
}

func (c *Case) misfitsOf(plan *model.Plan, need model.Need, field string) (lines []int, sentences []string) {
	test, tested := need.Where[field]
	if !tested {
		return nil, nil
	}
	asked := stated(need)
	for i, item := range plan.Items {
		p := c.product(item.Product)
		if p != nil && asked.Matches(p) && !passes(p, field, test) {
			_, facts := c.profile.judge(p, field)
			lines = append(lines, i+1)
			sentences = append(sentences, fmt.Sprintf("%s does not fit the buyer's profile: %s", p.ID, facts))
		}
	}
	return lines, sentences
}
