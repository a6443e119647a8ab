lobatto: 1
name: Lossy ground
domain: { x: [-2000, 6000], y: [-2500, 2500], depth: 3500 }
frequency: 1.2
duration: 7
accuracy: draft
boundaries: { sides: stacey, bottom: stacey }
layers:
  - { name: Sediment, thickness: 600, vp: 2900, vs: 1600, rho: 2200, qp: 60, qs: 30 }
  - { name: Bedrock, vp: 4500, vs: 2600, rho: 2600, qp: 160, qs: 80 }
sources:
  - { at: { x: 0, y: 0, depth: 1500 }, mechanism: { strike: 30, dip: 60, rake: 70, magnitude: 4 } }
receivers:
  - { name: L, line: { from: { x: 1500, y: 0 }, to: { x: 4500, y: 0 }, count: 4 } }
