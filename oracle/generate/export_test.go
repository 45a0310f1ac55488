package generate

var GreedyPlans = greedyPlans
