# Any lamp within 5% of the cheapest will do.
version: 1
id: lamp
kind: shopping
products:
  - {id: a, price: 100}
  - {id: b, price: 105}
  - {id: c, price: 105.01}
  - {id: d, price: 200}
needs: [{id: lamp}]
objective: [{minimize: cost}]
tolerance: {relative: 0.05}
