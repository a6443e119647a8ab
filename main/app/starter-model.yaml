lobatto: 1
name: New model
domain: { x: [-4000, 4000], y: [-4000, 4000], depth: 4000 } # metres; x east, y north, z up
frequency: 1 # Hz; the highest that the mesh must carry
duration: 6 # s
layers:
  - { name: Cover, thickness: 1000, vp: 4000, vs: 2000, rho: 2400 }
  - { name: Basement, vp: 6000, vs: 3400, rho: 2700 }
sources:
  - at: { x: 0, y: 0, depth: 2000 }
    mechanism: { strike: 30, dip: 60, rake: 90, magnitude: 4 }
    pulse: { shape: gaussian }
receivers:
  - { name: R1, at: { x: 2000, y: 1000, depth: 0 } }
record: [velocity]
boundaries: { sides: stacey, bottom: stacey } # cheaper than the default sponge, and reflects more
