lobatto: 1
name: LOH.1, with its own pulse
description: SCEC's benchmark at its full 5 Hz, within 2 % of the converged answer. Seconds on a large GPU.
domain: { x: [-3000, 11000], y: [-3000, 9000], depth: 6000 }
frequency: 5
accuracy: draft # the pulse has little energy near 5 Hz, where this allows 10 %
duration: 9
boundaries: { spongeElements: 9 }
layers:
  - { thickness: 1000, vp: 4000, vs: 2000, rho: 2600 }
  - { vp: 6000, vs: 3464, rho: 2700 }
sources:
  - at: { x: 0, y: 0, depth: 2000 }
    mechanism: { strike: 0, dip: 90, rake: 0, moment: 1.0e18 }
    pulse: { shape: gaussian, sigma: 0.06, centre: 0.36 }
receivers:
  - { network: XX, name: R10, at: { x: 8000, y: 6000, depth: 0 } }
record: [velocity]
