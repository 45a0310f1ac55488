# A week's dinners for the least money: enough protein, not too much salt, and some variety.
version: 1
id: meal plan
kind: shopping
products:
  - {id: lentil stew, course: dinner, base: pulses, price: 2.40, protein: 18, salt: 1.1}
  - {id: bean chilli, course: dinner, base: pulses, price: 2.90, protein: 21, salt: 1.9}
  - {id: tofu curry, course: dinner, base: soy, price: 3.80, protein: 24, salt: 1.4}
  - {id: chicken rice, course: dinner, base: poultry, price: 4.50, protein: 42, salt: 1.6}
  - {id: fish pie, course: dinner, base: fish, price: 5.20, protein: 35, salt: 2.2}
  - {id: 6 eggs, price: 2.00, eggs: 6}
  - {id: 12 eggs, price: 3.50, eggs: 12}
needs:
  - {id: dinners, quantity: 7, where: {course: dinner}}
  - {id: eggs, measure: eggs, quantity: {min: 18}}
bundles:
  - {id: three for two, where: {base: [poultry, fish]}, units: 3, free: 1}
limits:
  - {id: protein, sum: protein, min: 210}
  - {id: salt, sum: salt, max: 10}
  - {id: variety, distinct: base, min: 3}
  - {id: repeats, sum: units, where: {course: dinner}, per: id, max: 3}
objective: [{minimize: cost}]
