# With rare.yaml and the examples, these use every field and every phrase, whatever the random tasks are.
version: 1
id: whole order
kind: shopping
products:
  - {id: tea, price: 4, stock: unknown, store: north, grams: unknown}
  - {id: jam, price: 5, stock: 8, store: north, grams: 300}
  - {id: oat, price: 2, stock: 8, store: south, grams: 500}
needs:
  - {id: food, measure: grams, optional: true, quantity: {min: 0}}
  - {id: gift, quantity: {min: 1, max: 3}, where: {store: unknown}}
extras: true
coupons:
  - {id: TWO, amount: 2, threshold: 9, count: 3, scope: store, where: {grams: 300}, excludes: [TEN]}
  - {id: TEN, percent: 10, count: 2, scope: store}
  - {id: ONE, amount: 1}
rounding: {unit: 0.05, mode: half_up}
bundles: [{id: pair, items: {jam: 2}, price: 9, count: 2}]
pricing: [{product: oat, min_quantity: 2}]
shipping: [{store: north, fee: 3, free_from: 20, after_coupons: true}]
exclusive: [{id: rivals, products: [tea, jam]}]
limits: [{id: load, sum: grams, max: 900}]
budget: {min: 5, max: 60}
objective: [{maximize: cost}, {minimize: delivery_days}, {maximize: stores}, {minimize: "sum:grams"}]
---
version: 1
id: whole day
kind: travel
party: {people: 3}
start: {at: inn, time: "08:00"}
end: {at: inn, by: "20:00"}
commitment: nominal
legs: [{from: inn, to: zoo, mode: bus, minutes: {min: 5, nominal: 8, max: 12}, attributes: {line: 4}}, {from: zoo, to: inn, minutes: 30}]
activities:
  - {id: zoo, at: zoo, minutes: 60, max_minutes: 90, cost: 9, capacity: 2, tags: [sight, outdoors], finish_by: "15:00", attributes: {shade: true}}
  - {id: nap, minutes: 20, windows: unknown, tags: [rest], after: [{tag: sight}]}
  - {id: call, minutes: 5, windows: [], optional: true}
  - {id: wave, optional: true}
limits: [{id: fares, of: ride, where: {mode: bus}, sum: cost, max: 30}]
fixed: [activities.zoo.minutes]
objective: [{maximize: finish}, {maximize: count}, {maximize: travel_minutes}, {minimize: "minutes:bus"}]
---
version: 1
id: slack day
kind: travel
start: {at: inn}
commitment: possible
legs: [{from: inn, to: zoo, minutes: {min: 5, max: 12}}]
activities: [{id: zoo, at: zoo, minutes: 60}, {id: nap, minutes: 20}, {id: call, minutes: 5}]
fixed: [activities.zoo.minutes, activities.nap.minutes]
objective: [{maximize: buffer}, {minimize: count}, {minimize: reward}]
---
version: 1
id: whole trip
kind: travel
party: {people: 3, rooms: 2}
days: {count: 3, turn: "04:00", length: 1500}
start: {at: quay}
end: {at: quay}
cities: [{id: west, places: [quay], utc_offset: "-01:00"}, {id: east, places: [isle], utc_offset: "+02:00"}, {id: far, utc_offset: "+03:00"}]
city_order: given
matrices: [{city: east, places: [cove, cape], minutes: [[0, 5], [6, 0]]}]
services:
  - {id: out, from: quay, to: isle, depart: "08:00", arrive: {min: "13:00", nominal: "13:10", max: "13:30"}, before: 20, after: 10, capacity: 2,
     classes: [{class: deck, fare: 30, seats: 5}], attributes: {bar: true}}
  - {id: back, from: isle, to: quay, depart: "15:00", arrive: "16:00", seats: 4}
min_change: 15
lodging: [{id: hut, at: isle, price: 40, prices: [{days: [2], price: 55}], capacity: 2, rooms: 6, min_nights: 2}]
keep_lodging: true
activities:
  - {id: isle, minutes: unknown, tags: [sight], days: [2], closed: [1], hours: [{days: [3], windows: [["10:00", "12:00"]]}]}
  - {id: quay, optional: true, days: []}
daily:
  - {id: sights, tag: sight, minutes: 60, max: 3, with_rides: true, min_gap: 10, arriving: [{minutes: 30}], leaving: [{minutes: 20}]}
  - {id: noon, tag: sight, min: 1, hours: ["11:00", "14:00"]}
limits: [{id: nights, of: lodging, sum: units, max: 2}]
wishes:
  - {id: every, every: activity, among: {id: isle}, where: {city: east}}
  - {id: sights, some: activity, min: 2}
  - {id: night, some: lodging}
  - {id: nights, some: lodging, min: 2}
  - {id: boat, some: service}
  - {id: boats, some: service, min: 2}
