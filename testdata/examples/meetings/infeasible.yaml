# Even the shortest ride misses the interview.
version: 1
id: meetings
kind: travel
start: {at: north office, time: "09:00"}
legs:
  - {from: north office, to: south office, mode: taxi, minutes: {min: 20, max: 40}}
activities:
  - {id: review, at: north office, minutes: 45, start: "09:00"}
  - {id: interview, at: south office, minutes: 45, start: "10:00"}
fixed: [start.time, activities.review, activities.review.start]
