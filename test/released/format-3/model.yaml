# Every later version must read this as the first did. Do not edit it.
lobatto: 1
name: Colline à l'est
description: A layer with losses under a hill, a lens, two kinds of source and three of receiver.
domain: { x: [0, 3000], y: [0, 3000], depth: 2000 }
frequency: 1
duration: 2.4
originTime: 2003-12-26T01:56:52.4Z
terrain: { file: terrain.asc }
layers:
  - { name: Cover, thickness: 600, vp: 3200, vs: 1800, rho: 2200, gradient: { vs: 0.2 }, qs: 40, elements: 1 }
  - { name: Rock, vp: 4000, vs: 2300, rho: 2500, thomsen: { epsilon: 0.1, delta: 0.05, gamma: 0.08 }, elements: 2 }
bodies:
  - { ellipsoid: { at: { x: 2000, y: 1000, depth: 1200 }, radii: [600, 400, 300] }, vp: 3600, vs: 2000, rho: 2400 }
sources:
  - at: { x: 1400, y: 1300, depth: 1000 }
    mechanism: { strike: 30, dip: 60, rake: 70, magnitude: 4 }
    pulse: { shape: gaussian, sigma: 0.2, centre: 0.8 }
  - at: { x: 800, y: 900, depth: 300 }
    force: { x: 1.0e11, z: 2.0e11 }
    pulse: { shape: ricker, frequency: 0.8 }
receivers:
  - { file: STATIONS }
  - { name: L, line: { from: { x: 400, y: 2400 }, to: { x: 2600, y: 2600 }, count: 2 } }
record: [displacement, velocity]
mesh: { columns: [4, 4] }
boundaries: { sides: stacey, bottom: stacey }
time: { step: 0.01, sampleEvery: 4 }
sweep:
  - shots: each
