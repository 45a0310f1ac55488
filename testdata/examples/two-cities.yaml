# Two people, two cities, three days. Every name and price is invented.
version: 1
id: two cities
kind: travel
party: {people: 2}
days: {count: 3, first: 2027-05-13, from: "09:00", until: "22:00"}
start: {at: Aldport, time: "07:00"}
end: {at: Aldport}
cities:
  - {id: Home, places: [Aldport]}
  - {id: Brimford, places: [Brimford Station, Museum], nights: 1}
  - {id: Corvale, places: [Corvale Station, Harbour], nights: 1}
services:
  - {id: T1, mode: train, from: Aldport, to: Brimford Station, depart: "08:00", arrive: "10:00", fare: 40}
  - {id: T2, mode: train, from: Brimford Station, to: Corvale Station, depart: "10:30", arrive: "12:00", fare: 30}
  - {id: T3, mode: train, from: Corvale Station, to: Aldport, depart: "11:00", arrive: "14:00", fare: 60}
legs:
  - {from: Brimford Station, to: Museum, mode: walk, minutes: 15, both_ways: true}
  - {from: Corvale Station, to: Harbour, mode: taxi, minutes: 10, cost: 12, capacity: 4, both_ways: true}
lodging:
  - {id: Rail Lodge, at: Brimford Station, price: 90, attributes: {stars: 3}}
  - {id: Bunkhouse, at: Corvale Station, price: 50, attributes: {stars: 1}}
  - {id: Quay Hotel, at: Harbour, price: 130, attributes: {stars: 4}}
activities:
  - {id: Museum, minutes: 180, windows: [["10:00", "18:00"]], cost: 15}
  - {id: Cafe, at: Museum, tags: [meal], minutes: 60, windows: [["12:00", "15:00"]], cost: 20, optional: true}
  - {id: Fish House, at: Harbour, tags: [meal], minutes: 90, windows: [["18:00", "22:00"]], cost: 35, optional: true}
daily:
  - {id: meals, tag: meal, min: 1, arriving: [{before: "13:00", min: 1}, {}], leaving: [{before: "12:00"}, {min: 1}]}
wishes:
  - {id: comfort, every: lodging, where: {stars: {gte: 3}}}
soft: {wishes.comfort: 1}
budget: {max: 650}
objective: [{minimize: cost}, {minimize: travel_minutes}]
