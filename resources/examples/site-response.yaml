lobatto: 1
name: Site response
description: A plane S wave rises under a valley of soil. Compare the valley's stations with the rock's for its amplification.
domain: { x: [-600, 600], y: [-60, 60], depth: 250 } # the sides are periodic, so the valley runs on north and south
frequency: 6
duration: 4
accuracy: draft
layers:
  - { name: Rock, vp: 2200, vs: 1200, rho: 2300 }
bodies:
  - { name: Soil, bowl: { x: 0, y: 0, radii: [100000, 300], depth: 60 }, vp: 800, vs: 350, rho: 1850, qs: 25 }
sources:
  - planeWave: { wave: S, polarisation: 0, motion: outcrop, quantity: acceleration, amplitude: 1 } # m/s² on bare rock
receivers:
  - { name: S, line: { from: { x: -500, y: 0 }, to: { x: 500, y: 0 }, count: 41 } }
record: [acceleration]
