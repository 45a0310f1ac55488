# Two meetings across town. The taxi takes 20 to 40 minutes: when can you promise to be done?
version: 1
id: morning
kind: travel
start: {at: north office, time: "09:00"}
legs:
  - {from: north office, to: south office, mode: taxi, minutes: {min: 20, max: 40}, cost: 18}
activities:
  - {id: first meeting, at: north office, minutes: 45, start: "09:00"}
  - {id: second meeting, at: south office, minutes: 45, after: [{activity: first meeting}]}
  - {id: write up notes, minutes: 30, after: [{activity: second meeting}]}
objective:
  - minimize: finish
