lobatto: 1
name: A hill and a hollow
description: Waves from a shallow thrust cross a steep hill, which gathers the shaking at its summit and scatters it behind.
domain: { x: [-3500, 3500], y: [-2500, 2500], depth: 2600 } # metres; x east, y north, z up
terrain:
  hills: # each is a Gaussian, and width is its standard deviation
    - { x: 500, y: 0, height: 650, width: 600 }
    - { x: 1900, y: 1100, height: -200, width: 500 }
frequency: 3
duration: 4.5
layers:
  - { name: Granite, vp: 4300, vs: 2500, rho: 2600 }
sources:
  - name: Thrust
    at: { x: -1800, y: 0, depth: 900 }
    mechanism: { strike: 0, dip: 35, rake: 90, magnitude: 3.5 } # with no pulse given, a Gaussian fills the band
receivers:
  - { name: TOP, at: { x: 500, y: 0 } }
  - { name: H, line: { from: { x: -1000, y: 0 }, to: { x: 2600, y: 0 }, count: 25 } } # follows the terrain
record: [velocity]
boundaries: { sides: stacey, bottom: stacey } # cheaper than the default sponge, and reflects more
