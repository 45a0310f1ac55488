# Camping gear from two stores.
version: 1
id: camping
kind: shopping
products:
  - {id: ridge, category: tent, sleeps: 2, price: 180, brand: Fjell, store: outdoor}
  - {id: dome, category: tent, sleeps: 4, price: 170, brand: Nord, store: mega}
  - {id: down-bag, category: bag, price: 70, stock: 1, brand: Fjell, store: outdoor}
  - {id: fleece-bag, category: bag, price: 75, brand: Nord, store: mega}
  - {id: stove, category: stove, price: 40, brand: Nord, store: mega}
  - {id: gas, category: gas, price: 6.50, brand: Nord, store: mega}
needs:
  - {id: tent, where: {category: tent, sleeps: {gte: 2}}}
  - {id: bags, quantity: 2, where: {category: bag}}
  - {id: stove, where: {category: stove}}
  - {id: gas, quantity: 2, where: {category: gas}}
bundles:
  - {id: cookset, items: {stove: 1, gas: 2}, price: 47}
coupons:
  - {id: FJELL30, where: {brand: Fjell}, threshold: 200, amount: 30}
  - {id: TEN, threshold: 100, percent: 10, cap: 25}
shipping:
  - {store: outdoor, fee: 6.95, free_from: 200}
  - {store: mega, fee: 4.95, free_from: 150}
budget: {max: 330}
fixed: [needs.*.where.category]
objective: [{minimize: cost}]
