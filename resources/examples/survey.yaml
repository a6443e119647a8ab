lobatto: 1
name: A survey of twelve shots
description: A hammer and 24 geophones roll along a line, over a buried channel. Each shot is a run on one mesh, and all go into one SEG-Y file.
domain: { x: [-24, 150], y: [-24, 24], depth: 40 }
frequency: 40
duration: 0.35
accuracy: draft
layers:
  - { name: Soil, thickness: 9, vp: 800, vs: 400, rho: 1800 }
  - { name: Sandstone, vp: 1900, vs: 1050, rho: 2300 }
bodies:
  - { name: Channel, bowl: { x: 66, y: 0, radii: [200, 22], depth: 18 }, vp: 800, vs: 400, rho: 1800 }
sources:
  - name: Hammer
    at: { x: 0, y: 0 }
    force: { z: -2.0e4 } # newtons, downwards
    pulse: { shape: ricker, frequency: 16 }
receivers:
  - { name: G, line: { from: { x: 14, y: 0 }, to: { x: 60, y: 0 }, count: 24 } }
boundaries: { sides: stacey, bottom: stacey } # cheaper than the default sponge, and reflects more
sweep:
  - shots: { line: { from: { x: 0, y: 0 }, to: { x: 66, y: 0 }, count: 12 } }
    moving: [G] # the spread goes with the shot
