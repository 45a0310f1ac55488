# A day between two trains, under a daily rule for meals.
version: 1
id: stopover
kind: travel
days: 1
start: {at: Aldport, time: "07:00"}
end: {at: Aldport}
services:
  - {id: out, mode: train, from: Aldport, to: Station, depart: "07:30", arrive: "09:00"}
  - {id: back, mode: train, from: Station, to: Aldport, depart: "14:00", arrive: "15:30"}
activities:
  - {id: Museum, at: Station, minutes: 60}
  - {id: Cafe, at: Station, tags: [meal], minutes: 45, optional: true}
  - {id: Diner, at: Station, tags: [meal], minutes: 45, optional: true}
daily:
  - id: meals
    tag: meal
    min: 2
    arriving: [{before: "10:00", min: 2}, {before: "15:00", min: 1}, {max: 1}]
    leaving: [{before: "09:00", max: 0}, {before: "15:00", min: 1, max: 1}, {min: 1}]
