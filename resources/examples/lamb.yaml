lobatto: 1
name: Lamb's problem
description: A downward push on a half-space, whose P, S and Rayleigh waves are known in closed form.
# Speeds, density and force are in units of 1. To come within 1 % of the closed form, take a frequency of 3 at standard
# accuracy, x and y from -5 to 9, and a depth of 6.
domain: { x: [-2, 6], y: [-2, 6], depth: 3 }
frequency: 2.5
duration: 8
accuracy: draft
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
