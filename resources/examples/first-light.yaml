lobatto: 1
name: First light
description: A small earthquake under a layer of sediment, recorded along a line. It runs in seconds on any computer.
domain: { x: [-2000, 6000], y: [-2500, 2500], depth: 3500 } # metres; x east, y north, z up
frequency: 2.5 # Hz; the highest that the mesh must carry
duration: 5.5 # s
accuracy: draft
layers:
  - { name: Sediment, thickness: 600, vp: 2900, vs: 1600, rho: 2200 }
  - { name: Bedrock, vp: 4500, vs: 2600, rho: 2600 }
sources:
  - name: Earthquake
    at: { x: 0, y: 0, depth: 1500 }
    mechanism: { strike: 30, dip: 60, rake: 70, magnitude: 4 }
    pulse: { shape: gaussian, sigma: 0.16, centre: 0.7 } # the moment rate
receivers:
  - { name: L, line: { from: { x: 500, y: 0 }, to: { x: 4500, y: 0 }, count: 9 } }
record: [velocity]
boundaries: { sides: stacey, bottom: stacey } # cheaper than the default sponge, and reflects more
