# An evening that goes on past midnight.
version: 1
id: evening
kind: travel
start: {at: town, time: "21:00"}
activities:
  - {id: concert, minutes: 180, start: "22:00"}
  - {id: supper, minutes: 30}
