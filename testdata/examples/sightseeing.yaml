# A day in town on a budget: see the most, with one lunch, and then spend the least.
version: 1
id: sightseeing
kind: travel
start: {at: hotel, time: "09:00"}
end: {at: hotel, by: "17:30"}
transfers: true
budget: {max: 75}
legs:
  - {from: hotel, to: old town, mode: walk, minutes: 15, both_ways: true}
  - {from: old town, to: museum, mode: walk, minutes: 25, both_ways: true}
  - {from: old town, to: museum, mode: tram, minutes: {min: 8, max: 12}, cost: 3, both_ways: true}
  - {from: old town, to: castle, mode: walk, minutes: 45, both_ways: true}
  - {from: old town, to: castle, mode: taxi, minutes: {min: 10, max: 20}, cost: 12, both_ways: true}
  - {from: museum, to: harbour, mode: walk, minutes: 20, both_ways: true}
  - {from: harbour, to: hotel, mode: tram, minutes: {min: 15, max: 25}, cost: 3, both_ways: true}
activities:
  - {id: castle tour, at: castle, minutes: 90, windows: [["10:00", "16:00"]], cost: 15, reward: 9, optional: true}
  - {id: art museum, at: museum, minutes: 100, windows: [["10:00", "18:00"]], cost: 14, reward: 8, optional: true}
  - {id: cathedral, at: old town, minutes: 40, windows: [["09:00", "12:00"], ["14:00", "17:00"]], reward: 5, optional: true}
  - {id: boat trip, at: harbour, minutes: 60, start: "16:00", cost: 22, reward: 7, optional: true}
  - {id: market lunch, at: old town, minutes: 40, windows: [["11:30", "14:30"]], cost: 11, reward: 2, optional: true, tags: [lunch]}
  - {id: fish lunch, at: harbour, minutes: 70, windows: [["12:00", "15:00"]], cost: 29, reward: 4, optional: true, tags: [lunch]}
choose:
  - {id: one lunch, tag: lunch, min: 1, max: 1}
objective:
  - maximize: reward
  - minimize: cost
