package mip

// Ablations lists the parts that the search can be measured without. The first leaves out nothing.
var Ablations = []string{"nothing", "learning", "LP", "bitsets"}

// Without switches a part off for every search, until restore is called.
func Without(part string) (restore func()) {
	before := defaultSettings
	switch part {
	case "learning":
		defaultSettings.maxNogoods = 0
	case "LP": // the tree is blind then, so the search that needs none takes turns with it
		defaultSettings.withoutLP = true
		defaultSettings.alwaysUnitsFirst = true
	case "bitsets":
		defaultSettings.unitsFirstShare = 0
		defaultSettings.headStart = 0
		defaultSettings.withoutSubsetSums = true
	}
	return func() { defaultSettings = before }
}
