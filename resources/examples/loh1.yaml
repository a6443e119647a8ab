lobatto: 1
name: LOH.1, layer over a half-space
description: SCEC's benchmark. A strike-slip earthquake under a kilometre of slower rock, heard 10 km away.
# The benchmark's own pulse has sigma 0.06 and centre 0.36, and needs a frequency of 5: see benchmarks/loh1.yaml.
domain: { x: [-3000, 11000], y: [-3000, 9000], depth: 6000 } # metres; x east, y north, z up
frequency: 2 # Hz; the highest that the mesh must carry
duration: 9 # s; traces start at time 0
layers:
  - { thickness: 1000, vp: 4000, vs: 2000, rho: 2600 }
  - { vp: 6000, vs: 3464, rho: 2700 }
sources:
  - at: { x: 0, y: 0, depth: 2000 }
    mechanism: { strike: 0, dip: 90, rake: 0, moment: 1.0e18 }
    pulse: { shape: gaussian, sigma: 0.25, centre: 1.2 } # the moment rate
receivers:
  - { network: XX, name: R10, at: { x: 8000, y: 6000, depth: 0 } }
record: [velocity]
