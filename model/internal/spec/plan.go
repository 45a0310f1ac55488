package spec

// Plan is a cart, or the steps of an itinerary.
type Plan struct {
	Steps []Step `json:"steps,omitzero"`
	// Items are the loose units: those in no bundle.
	Items   []Item      `json:"items,omitzero"`
	Bundles []BundleUse `json:"bundles,omitzero"`
	Coupons []CouponUse `json:"coupons,omitzero"`
	Total   *Money      `json:"total,omitempty"`
}

// Kind is Travel for a plan that has a list of steps, and otherwise Shopping.
func (p *Plan) Kind() Kind {
	if len(p.Steps) > 0 || p.Steps != nil && len(p.Items)+len(p.Bundles)+len(p.Coupons) == 0 {
		return Travel
	}
	return Shopping
}

// Step is an activity, a service, some time at a lodging or, where none of those is named, a ride.
type Step struct {
	ID       string `json:"id,omitzero"`
	Activity string `json:"activity,omitzero"`
	// At is read only for an activity with several Places.
	At      string `json:"at,omitzero"`
	Service string `json:"service,omitzero"`
	Class   string `json:"class,omitzero"`
	Lodging string `json:"lodging,omitzero"`
	Leg     string `json:"leg,omitzero"`
	From    string `json:"from,omitzero"`
	To      string `json:"to,omitzero"`
	Mode    string `json:"mode,omitzero"`
	// Day is the day of a trip from whose midnight Start and End are counted. Each is on the clock of its own place.
	Day   Count `json:"day,omitzero"`
	Start Time  `json:"start"`
	End   Time  `json:"end"`
}

// IsRide reports whether the step goes along a leg.
func (s *Step) IsRide() bool { return s.Activity == "" && s.Service == "" && s.Lodging == "" }

// Item is a cart's line of loose units.
type Item struct {
	ID       string `json:"id,omitzero"`
	Product  string `json:"product"`
	Quantity Count  `json:"quantity,omitzero"`
}

// BundleUse is a cart's line of bundles.
type BundleUse struct {
	ID     string `json:"id,omitzero"`
	Bundle string `json:"bundle"`
	Count  Count  `json:"count,omitzero"`
	// Items are the units of all its sets together. They are read only for a bundle that mixes and matches.
	Items *Units `json:"items,omitzero"`
}

// Units gives how many there are of each product.
type Units map[string]Count

// CouponUse is a coupon used on a group. Without a Group, a brand or store coupon gets the best choice.
type CouponUse struct {
	ID     string `json:"id,omitzero"`
	Coupon string `json:"coupon"`
	Count  Count  `json:"count,omitzero"`
	Group  string `json:"group,omitzero"`
}
