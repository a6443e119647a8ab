lobatto: 1
name: Lamb's problem
description: A downward push on a half-space, whose P, S and Rayleigh waves are known in closed form. A job for a GPU.
# Speeds, density and force are in units of 1. The sides are far enough for their echoes to miss the stations.
domain: { x: [-7, 9], y: [-7, 9], depth: 7 }
frequency: 3
duration: 8
layers:
  - { vp: 1.7320508075688772, vs: 1, rho: 1 }
sources:
  - at: { x: 0, y: 0 }
    force: { z: -1 }
    pulse: # 51480 t⁷ (1 − t)⁷, which has unit area
      shape: samples
      interval: 0.02
      # prettier-ignore
      values: [
        0, 0, 0.00001, 0.00009, 0.0006, 0.00246, 0.00754, 0.01888, 0.04078, 0.07857, 0.13819, 0.22556, 0.34579,
        0.50243, 0.69674, 0.9272, 1.18919, 1.47502, 1.77425, 2.07427, 2.36112, 2.62047, 2.83873, 3.004, 3.10707,
        3.14209, 3.10707, 3.004, 2.83873, 2.62047, 2.36112, 2.07427, 1.77425, 1.47502, 1.18919, 0.9272, 0.69674,
        0.50243, 0.34579, 0.22556, 0.13819, 0.07857, 0.04078, 0.01888, 0.00754, 0.00246, 0.0006, 0.00009,
        0.00001, 0, 0
        ]
receivers:
  - { name: R4, at: { x: 4, y: 0 } }
  - { name: R57, at: { x: 4, y: 4 } }
record: [displacement]
boundaries: { sides: stacey, bottom: stacey } # cheaper than the default sponge, and reflects more
