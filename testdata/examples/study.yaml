# The budget is too small, but the user would go up to 150.
version: 1
id: study
kind: shopping
products:
  - {id: oak-desk, category: desk, price: 120}
  - {id: pine-desk, category: desk, price: 90}
  - {id: arm-lamp, category: lamp, price: 25}
  - {id: clip-lamp, category: lamp, price: 18}
needs:
  - {id: desk, where: {category: desk}}
  - {id: lamp, where: {category: lamp}}
budget: {max: 100}
objective: [{minimize: cost}]
user:
  accepts: [{condition: budget.max, to: 150}]
