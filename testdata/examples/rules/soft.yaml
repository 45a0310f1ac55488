# The budget allows a quiet kettle or a red one, but not one that is both.
version: 1
id: kettle
kind: shopping
products:
  - {id: both, price: 60, quiet: true, colour: red}
  - {id: quiet, price: 45, quiet: true, colour: white}
  - {id: red, price: 30, quiet: false, colour: red}
needs:
  - {id: kettle, where: {quiet: true, colour: red}}
budget: {max: 50}
soft: {needs.kettle.where.quiet: 3, needs.kettle.where.colour: 1}
objective: [{minimize: cost}]
