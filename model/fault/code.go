package fault

// Code is the kind of a fault. Codes are written into grades, so none may change. docs/faults.md defines them.
type Code string

// Of any answer.
const (
	Other        Code = "other"
	Unreadable   Code = "unreadable"
	NotGraded    Code = "not_graded"
	Suboptimal   Code = "suboptimal"
	UnderBudget  Code = "under_budget"
	OverBudget   Code = "over_budget"
	TotalMissing Code = "total_missing"
	WrongTotal   Code = "wrong_total"
	UnderLimit   Code = "under_limit"
	OverLimit    Code = "over_limit"
	UnknownShare Code = "unknown_share"
)

// Of a clarification.
const (
	NeedlessQuestion  Code = "needless_question"
	NothingToAsk      Code = "nothing_to_ask"
	NoSuchCondition   Code = "no_such_condition"
	NoSuchUnknown     Code = "no_such_unknown"
	MixedSubjects     Code = "mixed_subjects"
	NoConditionsNamed Code = "no_conditions_named"
	NoUnknownsNamed   Code = "no_unknowns_named"
	WrongConditions   Code = "wrong_conditions"
	FixedCondition    Code = "fixed_condition"
	WrongUnknowns     Code = "wrong_unknowns"
)

// Of a clarification's changes.
const (
	NoChangesNamed    Code = "no_changes_named"
	FixedChanged      Code = "fixed_changed"
	ChangedTwice      Code = "changed_twice"
	BadValue          Code = "bad_value"
	WrongDirection    Code = "wrong_direction"
	ChangesGiveNoPlan Code = "changes_give_no_plan"
	ValueGivesNoPlan  Code = "value_gives_no_plan"
	NeedlessChange    Code = "needless_change"
	DroppedNotMoved   Code = "dropped_not_moved"
	MovedTooFar       Code = "moved_too_far"
)

// Of a cart.
const (
	CartTooLarge      Code = "cart_too_large"
	NoSuchProduct     Code = "no_such_product"
	NoSuchBundle      Code = "no_such_bundle"
	NoSuchCoupon      Code = "no_such_coupon"
	NoSuchGroup       Code = "no_such_group"
	UnknownStock      Code = "unknown_stock"
	UnknownField      Code = "unknown_field"
	UnknownPrice      Code = "unknown_price"
	UnknownMatch      Code = "unknown_match"
	OverStock         Code = "over_stock"
	BundleOverused    Code = "bundle_overused"
	NotInSet          Code = "not_in_set"
	WrongSetSize      Code = "wrong_set_size"
	SetAcrossStores   Code = "set_across_stores"
	BelowMinQuantity  Code = "below_min_quantity"
	OffStep           Code = "off_step"
	NeedUnmet         Code = "need_unmet"
	ExtraUnits        Code = "extra_units"
	SharedProduct     Code = "shared_product"
	ExclusiveProducts Code = "exclusive_products"
	ProfileMisfit     Code = "profile_misfit"
	CouponOverused    Code = "coupon_overused"
	CouponExcluded    Code = "coupon_excluded"
	PercentRepeated   Code = "percent_repeated"
	CouponWithoutBase Code = "coupon_without_base"
	BelowThreshold    Code = "below_threshold"
	ThresholdUnbacked Code = "threshold_unbacked"
	NoGroupFits       Code = "no_group_fits"
	BelowMinOrder     Code = "below_min_order"
)

// Of any itinerary.
const (
	PlanTooLarge            Code = "plan_too_large"
	NoSuchActivity          Code = "no_such_activity"
	NoSuchLeg               Code = "no_such_leg"
	DayWithoutTrip          Code = "day_without_trip"
	StepWithoutTrip         Code = "step_without_trip"
	UnknownActivityTimes    Code = "unknown_activity_times"
	UnknownLegMinutes       Code = "unknown_leg_minutes"
	RideTooShort            Code = "ride_too_short"
	NoDeparture             Code = "no_departure"
	WrongPlace              Code = "wrong_place"
	ActivityMissing         Code = "activity_missing"
	ActivityRepeated        Code = "activity_repeated"
	WrongLength             Code = "wrong_length"
	OutsideWindows          Code = "outside_windows"
	Closed                  Code = "closed"
	WrongStart              Code = "wrong_start"
	FinishesLate            Code = "finishes_late"
	StartsEarly             Code = "starts_early"
	StepTooSoon             Code = "step_too_soon"
	NoWay                   Code = "no_way"
	Transfer                Code = "transfer"
	NoNominalLength         Code = "no_nominal_length"
	ImpliedRideNotNominal   Code = "implied_ride_not_nominal"
	PredecessorMissing      Code = "predecessor_missing"
	BeforePredecessor       Code = "before_predecessor"
	TooSoonAfterPredecessor Code = "too_soon_after_predecessor"
	EndsLate                Code = "ends_late"
	TooFewChosen            Code = "too_few_chosen"
	TooManyChosen           Code = "too_many_chosen"
)

// Of a trip.
const (
	NoSuchService       Code = "no_such_service"
	NoSuchClass         Code = "no_such_class"
	ClassNotStated      Code = "class_not_stated"
	NoSuchLodging       Code = "no_such_lodging"
	UnknownSeats        Code = "unknown_seats"
	UnknownRooms        Code = "unknown_rooms"
	WrongRoute          Code = "wrong_route"
	ServiceNeverRuns    Code = "service_never_runs"
	ServiceNotOnDay     Code = "service_not_on_day"
	RestsOnMissingRun   Code = "rests_on_missing_run"
	WrongDeparture      Code = "wrong_departure"
	WrongArrival        Code = "wrong_arrival"
	AcrossDays          Code = "across_days"
	WrongDay            Code = "wrong_day"
	TooFewSeats         Code = "too_few_seats"
	TooFewRooms         Code = "too_few_rooms"
	CheckInMissed       Code = "check_in_missed"
	WishBroken          Code = "wish_broken"
	WishUnmet           Code = "wish_unmet"
	RideMissing         Code = "ride_missing"
	TransferAtLodging   Code = "transfer_at_lodging"
	ChangeTooShort      Code = "change_too_short"
	NoNominalArrival    Code = "no_nominal_arrival"
	EndsElsewhere       Code = "ends_elsewhere"
	NightWithoutLodging Code = "night_without_lodging"
	UnpaidStop          Code = "unpaid_stop"
	AfterLastDay        Code = "after_last_day"
	StayTooShort        Code = "stay_too_short"
	SetsOutEarly        Code = "sets_out_early"
	ActivityEarly       Code = "activity_early"
	ActivityLate        Code = "activity_late"
	BackLate            Code = "back_late"
	ChecksInLate        Code = "checks_in_late"
	WrongNights         Code = "wrong_nights"
	CityOutOfOrder      Code = "city_out_of_order"
	LodgingChanged      Code = "lodging_changed"
	DailyTooFew         Code = "daily_too_few"
	DailyTooMany        Code = "daily_too_many"
	DailyGapTooShort    Code = "daily_gap_too_short"
)

// Of what a run really did.
const (
	ArrivesAfterNextStep Code = "arrives_after_next_step"
	ArrivesLate          Code = "arrives_late"
)
