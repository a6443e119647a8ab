lobatto: 1
name: Bay
description: Water, losses, a sponge and a station beside the source, for the precision lab.
domain: { x: [0, 8000], y: [0, 8000], depth: 4000 }
frequency: 1.2
duration: 7
accuracy: draft
sea: { level: 600 }
layers:
  - { thickness: 1000, vp: 3200, vs: 1700, rho: 2200, qp: 80, qs: 40 }
  - { vp: 5200, vs: 3000, rho: 2600, qp: 300, qs: 150 }
sources:
  - at: { x: 3100, y: 3700, depth: 1500 }
    mechanism: { strike: 30, dip: 60, rake: 70, magnitude: 5 }
receivers:
  - { name: 'N', at: { x: 3300, y: 3800, depth: 1200 } }
  - { name: L, line: { from: { x: 3100, y: 3700 }, to: { x: 7500, y: 6500 }, count: 3 } }
record: [velocity, pressure]
