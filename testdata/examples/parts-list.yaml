# Shelves whose parts must be of one system, from shops with their own terms.
version: 1
id: parts list
kind: shopping
products:
  - {id: rail A, part: rail, system: A, price: 14, store: timber yard, kg: 1.8}
  - {id: rail B, part: rail, system: B, price: 11, store: fixings, kg: 2.1}
  - {id: bracket A, part: bracket, system: A, price: 3.20, store: timber yard, kg: 0.3}
  - {id: bracket B, part: bracket, system: B, price: 4.90, store: fixings, kg: 0.4}
  - {id: board 1.2 m, part: board, metres: 1.2, price: 9, store: timber yard, kg: 3}
  - {id: board 2 m, part: board, metres: 2, price: 14, store: timber yard, kg: 5}
  - {id: screw, part: screw, price: 0.20, store: fixings, kg: 0.01}
needs:
  - {id: rails, quantity: 2, where: {part: rail}}
  - {id: brackets, quantity: 8, where: {part: bracket}}
  - {id: boards, measure: metres, quantity: {min: 4.4}, where: {part: board}}
  - {id: screws, quantity: {min: 44}, where: {part: screw}}
pricing:
  - {product: screw, step: 10, breaks: [{from: 100, price: 0.09}]}
shipping:
  - {store: timber yard, fee: 12, free_from: 90}
  - {store: fixings, fee: 3, min_order: 5}
limits:
  - {id: fit, distinct: system, max: 1}
  - {id: weight, sum: kg}
objective: [{minimize: cost}, {minimize: limits.weight}]
