lobatto: 1
name: Shot line and borehole
description: A hammer blow on soil over rock, recorded by 48 geophones and down a borehole, with refractions and dispersed ground roll.
domain: { x: [-30, 130], y: [-30, 30], depth: 50 } # metres; x east, y north, z up
frequency: 45
duration: 0.5
accuracy: draft
layers:
  - { name: Soil, thickness: 8, vp: 750, vs: 350, rho: 1800 }
  - { name: Weathered rock, thickness: 14, vp: 1400, vs: 700, rho: 2100 }
  - { name: Sandstone, vp: 2200, vs: 1250, rho: 2350 }
sources:
  - name: Hammer
    at: { x: 0, y: 0 }
    force: { z: -2.0e4 } # newtons, downwards
    pulse: { shape: ricker, frequency: 18 }
receivers:
  - { name: G, line: { from: { x: 10, y: 0 }, to: { x: 104, y: 0 }, count: 48 } }
  - { name: B, borehole: { x: 40, y: 0, depth: [3, 36], count: 12 } }
record: [velocity]
boundaries: { sides: stacey, bottom: stacey } # cheaper than the default sponge, and reflects more
