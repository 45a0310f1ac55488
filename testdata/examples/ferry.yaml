# A day with a ferry every half hour, and a road that is slow until 10:00.
version: 1
id: ferry
kind: travel
start: {at: home, time: "09:40"}
end: {at: home}
transfers: true
legs:
  - {id: quiet road, from: home, to: pier, mode: car, minutes: 20, cost: 4, both_ways: true, hours: [["10:00", "16:00"]]}
  - {id: rush hour, from: home, to: pier, mode: car, minutes: 50, cost: 4, both_ways: true}
  - {from: pier, to: island, mode: ferry, minutes: 15, cost: 6, both_ways: true, hours: [["06:25", "22:00"]], every: 30}
  - {from: island, to: cove, mode: walk, minutes: 25, both_ways: true}
  - {from: island, to: cove, mode: buggy, minutes: 10, cost: 5, both_ways: true}
activities:
  - {id: swim, at: cove, minutes: 45}
  - {id: kiosk, at: cove, minutes: 20, cost: 7, tags: [lunch], optional: true, windows: [["12:00", "15:00"]]}
  - {id: inn, at: island, minutes: 40, cost: 15, tags: [lunch], optional: true, windows: [["11:30", "14:00"]]}
  - {id: ice cream, at: [island, pier], minutes: 10, cost: 3, after: [{tag: lunch, min_gap: 30}]}
limits:
  - {id: feet, of: ride, where: {mode: walk}, sum: minutes, max: 40}
objective: [{minimize: finish}, {minimize: cost}]
