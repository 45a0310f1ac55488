# Two coupons for socks, which together are worth more than the socks.
version: 1
id: spill
kind: shopping
stacking: independent
products:
  - {id: coat, price: 100}
  - {id: socks, price: 10}
  - {id: hat, price: 10}
needs:
  - {id: coat, where: {id: coat}}
  - {id: socks, where: {id: socks}}
  - {id: hat, where: {id: hat}}
coupons:
  - {id: A, amount: 8, where: {id: socks}}
  - {id: B, amount: 8, where: {id: socks}}
objective: [{minimize: cost}]
