lobatto: 1
name: A sedimentary basin
description: An earthquake beside a bowl of soft sediment, which traps the waves and shakes on long after the rock is still.
domain: { latitude: [45.15, 45.25], longitude: [5.63, 5.81], depth: 7000 } # degrees; x and y count from the middle
frequency: 1
duration: 20
accuracy: draft
layers:
  - { name: Bedrock, vp: 4600, vs: 2600, rho: 2600, gradient: { vp: 0.15, vs: 0.09 } } # gained for each metre of depth
bodies:
  - name: Sediment
    bowl: { latitude: 45.2, longitude: 5.74, radii: [4000, 2400], azimuth: 60, depth: 700 }
    vp: 1900
    vs: 650
    rho: 2000
    gradient: { vp: 0.8, vs: 0.5 }
    qs: 40
    qp: 80
sources:
  - name: Earthquake
    at: { latitude: 45.185, longitude: 5.675, depth: 3500 }
    mechanism: { strike: 20, dip: 70, rake: 160, magnitude: 4.5 }
receivers:
  - { name: ROCK, at: { latitude: 45.225, longitude: 5.68 } }
  - { name: B, line: { from: { latitude: 45.185, longitude: 5.69 }, to: { latitude: 45.218, longitude: 5.785 }, count: 24 } }
