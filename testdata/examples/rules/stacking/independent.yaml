# Three coupons, under the rule "independent". The files here differ only in that.
version: 1
id: independent
kind: shopping
stacking: independent
products:
  - {id: boots, price: 120, brand: Holt}
  - {id: scarf, price: 40, brand: Lumo}
needs:
  - {id: feet, where: {id: boots}}
  - {id: neck, where: {id: scarf}}
coupons:
  - {id: HOLT20, scope: brand, where: {brand: Holt}, threshold: 100, amount: 20}
  - {id: CART15, threshold: 150, amount: 15}
  - {id: CART5, threshold: 70, amount: 5}
objective: [{minimize: cost}]
