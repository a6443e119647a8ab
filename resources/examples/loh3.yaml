lobatto: 1
name: LOH.3, with attenuation
description: The ground of LOH.1 with a constant Q. Overlay the two runs to see the decay and the dispersion.
# The benchmark's own pulse has sigma 0.05 and centre 0.3, and needs a frequency of 6: a job for a large GPU.
domain: { x: [-3000, 11000], y: [-3000, 9000], depth: 6000 }
frequency: 2
duration: 9
layers:
  - { thickness: 1000, vp: 4000, vs: 2000, rho: 2600, qp: 120, qs: 40 }
  - { vp: 6000, vs: 3464, rho: 2700, qp: 155.9, qs: 69.3 }
attenuation: { reference: 2.5 } # Hz; the speeds above hold at this frequency
sources:
  - at: { x: 0, y: 0, depth: 2000 }
    mechanism: { strike: 0, dip: 90, rake: 0, moment: 1.0e18 }
    pulse: { shape: gaussian, sigma: 0.25, centre: 1.2 }
receivers:
  - { network: XX, name: R10, at: { x: 8000, y: 6000, depth: 0 } }
record: [velocity]
