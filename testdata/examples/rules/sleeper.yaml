# One night on a train, and one in a hotel after a show that ends past midnight.
version: 1
id: sleeper
kind: travel
days: 3
start: {at: Aldport, time: "20:00"}
end: {at: Aldport}
services:
  - {id: N1, mode: train, from: Aldport, to: Station, days: [1], depart: "22:30", arrive: "06:30", fare: 80}
  - {id: G2, mode: train, from: Station, to: Aldport, days: [3], depart: "10:00", arrive: "16:00", fare: 60}
lodging:
  - {id: Rail Lodge, at: Station, price: 70, check_in: ["14:00", "23:00"]}
activities:
  - {id: late show, at: Station, start: "23:30", minutes: 90}
objective: [{minimize: cost}]
