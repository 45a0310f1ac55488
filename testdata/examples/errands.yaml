# A morning of errands around one appointment.
version: 1
id: errands
kind: travel
start: {at: home, time: "09:00"}
end: {at: home, by: "13:00"}
transfers: true
legs:
  - {from: home, to: bank, mode: walk, minutes: 15, both_ways: true}
  - {from: bank, to: market, mode: walk, minutes: 5, both_ways: true}
  - {from: bank, to: surgery, mode: bus, minutes: {min: 10, max: 25}, cost: 2.50}
  - {from: surgery, to: home, mode: walk, minutes: 20}
activities:
  - {id: get cash, at: bank, minutes: 20, windows: [["09:30", "12:00"]]}
  - {id: buy fruit, at: market, minutes: 30, after: [{activity: get cash}]}
  - {id: dentist, at: surgery, minutes: 45, start: "11:00"}
objective: [{minimize: finish}]
