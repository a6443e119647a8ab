lobatto: 1
name: A volcano
description: An explosion above a body of crystal mush. The cone's rough lavas scatter the waves into a long coda.
domain: { x: [-5000, 5000], y: [-5000, 5000], depth: 4500 }
terrain:
  hills:
    - { x: 0, y: 0, height: 1800, width: 1700 } # the cone
    - { x: 150, y: 0, height: -300, width: 450 } # its crater
frequency: 2
duration: 8
accuracy: draft
layers:
  - name: Lavas
    bottom: -600
    vp: 3200
    vs: 1800
    rho: 2350
    heterogeneity: { sigma: 0.06, length: 900, verticalLength: 400, seed: 3 }
  - { name: Basement, vp: 5000, vs: 2900, rho: 2650 }
bodies:
  - { name: Mush, ellipsoid: { at: { x: 0, y: 0, z: -2200 }, radii: [1600, 1600, 700] }, vp: 3700, vs: 1700, rho: 2450 }
sources:
  - name: Explosion
    at: { x: 0, y: 0, depth: 1200 }
    tensor: { xx: 1.0e13, yy: 1.0e13, zz: 1.0e13 }
receivers:
  - { name: V, line: { from: { x: -3400, y: -1200 }, to: { x: 3400, y: 1200 }, count: 18 } }
