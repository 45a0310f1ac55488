package model

import "github.com/planoracle/planoracle/model/internal/spec"

// ConditionID is a condition's path in its task, such as activities.lunch.finish_by.
type ConditionID = spec.ConditionID

// ConditionKind is a condition's id with a * for each name.
type ConditionKind = spec.ConditionKind

// Condition is something that the user asked for, as opposed to a fact about the world.
type Condition = spec.Condition

// The kinds of condition.
const (
	OnBudgetMax   = spec.OnBudgetMax
	OnBudgetMin   = spec.OnBudgetMin
	OnNeed        = spec.OnNeed
	OnWhere       = spec.OnWhere
	OnExclusive   = spec.OnExclusive
	OnStartTime   = spec.OnStartTime
	OnEndBy       = spec.OnEndBy
	OnCommitment  = spec.OnCommitment
	OnActivity    = spec.OnActivity
	OnStart       = spec.OnStart
	OnFinishBy    = spec.OnFinishBy
	OnMinutes     = spec.OnMinutes
	OnDays        = spec.OnDays
	OnAfter       = spec.OnAfter
	OnChoose      = spec.OnChoose
	OnDayFrom     = spec.OnDayFrom
	OnDayUntil    = spec.OnDayUntil
	OnNights      = spec.OnNights
	OnCityOrder   = spec.OnCityOrder
	OnKeepLodging = spec.OnKeepLodging
	OnDaily       = spec.OnDaily
	OnDailyGap    = spec.OnDailyGap
	OnWish        = spec.OnWish
	OnWishWhere   = spec.OnWishWhere
	OnLimitMin    = spec.OnLimitMin
	OnLimitMax    = spec.OnLimitMax
)

// Traits say how a kind of condition gives way, to whoever looks for conflicts and repairs.
type Traits = spec.Traits

// Direction is how the value of a condition can be moved. The zero value is for one that can only be dropped.
type Direction = spec.Direction

// The directions.
const (
	MovesUp = spec.MovesUp
	// MovesDown ends at 0, where the condition asks nothing; only the min of a limit can go on. Under MovesDownOrDrops
	// it still asks something at 0.
	MovesDown        = spec.MovesDown
	MovesDownOrDrops = spec.MovesDownOrDrops
	MovesEitherWay   = spec.MovesEitherWay
)

// Edit drops a condition, or moves one that has a value.
type Edit = spec.Edit

// Change is an Edit as results write it.
type Change = spec.Change

// UnknownID is an unknown's path in its task, such as legs.hotel.airport.minutes.
type UnknownID = spec.UnknownID

// Lack is a fact that the task declares unknown.
type Lack = spec.Lack

// Sense is the direction in which a term improves.
type Sense = spec.Sense

// The two senses.
const (
	Minimize = spec.Minimize
	Maximize = spec.Maximize
)

// Term is one entry of an objective.
type Term = spec.Term

// Tolerance is δ: the larger of Absolute and Relative × |optimum|.
// Each counts as the shortest decimal that gives its float, so 0.02 is exactly 2/100.
type Tolerance = spec.Tolerance

// TermName names something that can be measured of a plan.
type TermName = spec.TermName

// The terms, but for minutes:MODE, sum:FIELD and limits.ID.
const (
	TermCost          = spec.TermCost
	TermPenalty       = spec.TermPenalty
	TermDeliveryDays  = spec.TermDeliveryDays
	TermStores        = spec.TermStores
	TermFinish        = spec.TermFinish
	TermTravelMinutes = spec.TermTravelMinutes
	TermReward        = spec.TermReward
	TermCount         = spec.TermCount
	TermBuffer        = spec.TermBuffer
	// TermChanges counts how far a replan departs from the old plan. No task may name it.
	TermChanges = spec.TermChanges
)
