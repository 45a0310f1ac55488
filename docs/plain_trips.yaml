# Trips to one city with few rules, to which with_rule.py can add one.
kind: travel
level: trip
rules: {budget: 0, limits: 0, soft: 0, other_goals: 0, two_cities: 0, time_zones: 0, coaches: 0, car: 0, lodging_rules: 0, days_differ: 0}
causes: {stock: 1}
