version: 1
id: odd tests
kind: shopping
products:
  - {id: a, price: 5, stock: 9, size: {eu: 42, note: "42"}, parts: [{n: 1}, null], eco: true, label: wool, weight: 2}
  - {id: b, price: 6, "size.eu": 43, size: {eu: 44}, eco: false, label: silk}
  - {id: c, price: 7}
  - {id: d, price: 8}
  - {id: e, price: unknown}
needs:
  - {id: one, where: {eco: true, label: {not: {contains: silk}}, weight: {gt: 1, lt: 9, not: {gte: 4, lte: 5}}}}
  - {id: three, where: {size.eu: 42, any: [{}, {eco: true}], label: {not: []}}}
  - {id: two, optional: true, quantity: {min: 0}, where: {label: {contains: oo}}}
budget: {max: 30}
tolerance: {absolute: 2, relative: 0.07}
objective: [{minimize: cost}, {minimize: stores, tolerance: {absolute: 1, relative: 0.5}}]
grading: {require_total: true, accept_text: true, require_changes: true}
---
version: 1
id: grids
pair: every cell counts
kind: travel
party: {people: 3}
start: {at: inn, time: 540.5}
matrices:
  - {mode: cab, capacity: 2, both_ways: true, places: [inn, zoo, spa], minutes: [[], [11], [{min: 12, nominal: 14, max: 17}, 13]], cost: [[], [4], [5, 6]]}
activities:
  - {id: swim, at: spa, minutes: 30}
tolerance: {relative: 0.1}
objective: [{minimize: finish}]
---
version: 1
id: "shuttle | \"late\""
kind: travel
days: 1
start: {at: quay}
end: {at: isle}
cities: [{id: west, places: [quay, pier]}, {id: east, places: [isle]}]
services: [{id: boat, number: F7, from: quay, to: isle, depart: "08:00", arrive: "09:00", minutes: 60, every: 1, last: "08:05"}]
wishes: [{id: early, every: service, where: {depart: {gt: "07:00", lt: "09:00"}, arrive: {gte: "08:00", lte: "10:00"}}}]
---
version: 1
id: nowhere to go
kind: travel
days: 2
start: {at: quay}
end: {at: quay}
cities: [{id: west, places: [quay]}, {id: east, places: [isle]}]
activities: [{id: quay, optional: true}]
wishes: [{id: cheap, every: activity, where: {cost: 0}}]
soft: {wishes.cheap.where.cost: 1}
---
version: 1
id: empty shop
kind: shopping
needs: [{id: lamp}]
objective: [{maximize: delivery_days}]
---
version: 1
id: vague groups
kind: shopping
products: [{id: a, price: 5, aisle: unknown}]
needs: [{id: one}]
limits: [{id: spread, sum: units, per: aisle, max: 1}]
soft: {needs.one: 1}
tolerance: {relative: 0.1}
objective: [{minimize: cost}, {minimize: stores}]
---
version: 1
id: short rides
kind: travel
days: 1
start: {at: inn}
end: {at: inn, by: "18:00"}
legs: [{from: inn, to: zoo, minutes: {min: 5, max: 12}}]
limits: [{id: long, of: ride, where: {minutes: {gt: 10}}, sum: units, max: 1}]
tolerance: {relative: 0.1}
---
version: 1
id: spare
kind: shopping
products: [{id: a, price: 5, category: bulb}]
needs: [{id: bulb, where: {category: bulb}}, {id: spare, where: {category: bulb}}]
