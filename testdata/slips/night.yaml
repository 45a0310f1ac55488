# A valid task with two slips, for docs/warnings.md.
version: 1
id: night
kind: travel
start: {at: Hotel, time: "21:00"}
end: {at: Hotel, by: "01:00"}
legs:
  - {from: Hotel, to: Club, minutes: 15, both_ways: true}
activities:
  - {id: Club, minutes: 120}
