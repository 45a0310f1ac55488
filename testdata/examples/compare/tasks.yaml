# Three pairs of twins. The first of each has a plan, and the second differs from it in one value.
- version: 1
  id: lamp-1
  pair: lamp
  kind: shopping
  products: &lamps [{id: clip, price: 18}, {id: arm, price: 46}]
  needs: [{id: lamp}]
  budget: {max: 20}
  objective: [{minimize: cost}]
- version: 1
  id: lamp-2
  pair: lamp
  kind: shopping
  products: *lamps
  needs: [{id: lamp}]
  budget: {max: 15}
  objective: [{minimize: cost}]
- version: 1
  id: tea-1
  pair: tea
  kind: shopping
  products: &teas [{id: assam, price: 4}, {id: sencha, price: 7}]
  needs: [{id: tea, quantity: 3}]
  budget: {max: 25}
  objective: [{minimize: cost}]
- version: 1
  id: tea-2
  pair: tea
  kind: shopping
  products: *teas
  needs: [{id: tea, quantity: 3}]
  budget: {max: 10}
  objective: [{minimize: cost}]
- version: 1
  id: chairs-1
  pair: chairs
  kind: shopping
  products: [{id: stool, price: 30, stock: 4}]
  needs: [{id: seats, quantity: 4}]
  objective: [{minimize: cost}]
- version: 1
  id: chairs-2
  pair: chairs
  kind: shopping
  products: [{id: stool, price: 30, stock: 3}]
  needs: [{id: seats, quantity: 4}]
  objective: [{minimize: cost}]
