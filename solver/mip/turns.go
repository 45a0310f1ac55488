package mip

// The tree and the units-first search take turns. Neither can tell in advance which will end sooner, so where the
// second is worth trying at all, it gets a fixed share of the work.

// suitsUnitsFirst holds where the LP says little about the units: with about a conflict for each variable, or while the
// tree's bound is no better than a floor. A large program has so many solutions at its floor that the Scout finds one
// sooner.
func (t *tree) suitsUnitsFirst() bool {
	if t.settings.alwaysUnitsFirst {
		return true
	}
	isTangled := 2*t.vars.conflictCount >= len(t.vars.limit)
	return isTangled || t.isAtFloor(t.open.bound()) && !t.isLarge()
}

func (t *tree) isUnitsFirstDue() bool {
	if len(t.vars.groups) == 0 || t.domain.rows[t.domain.objective].magnitude > maxUnitsFirstMagnitude {
		return false
	}
	if t.unitsFirst != nil && t.unitsFirst.gaveUp || !t.suitsUnitsFirst() {
		return false
	}
	return t.work.unitsFirst < t.settings.unitsFirstShare*t.work.total()+t.settings.headStart*len(t.vars.limit)
}

// runUnitsFirst gives that search a turn, and reports whether it has proved that no better solution is left.
func (t *tree) runUnitsFirst() (proved bool) {
	if t.unitsFirst == nil {
		t.path.truncate(0)
		t.unitsFirst = newUnitsFirst(t)
	}
	return t.unitsFirst.takeTurn(t.settings.turnWork) && !t.unitsFirst.gaveUp
}

func (t *tree) stopUnitsFirst() {
	if t.unitsFirst != nil {
		t.unitsFirst.stop()
	}
}
