lobatto: 1
name: A fibre cable
description: A small earthquake under tilted shale, recorded as strain rate along a cable that runs over the ground and down a well.
domain: { x: [-500, 1500], y: [-500, 700], depth: 1200 }
frequency: 10
duration: 1.6
accuracy: draft
layers:
  - name: Shale
    thickness: 450
    vp: 2800
    vs: 1450
    rho: 2300
    thomsen: { epsilon: 0.2, delta: 0.08, gamma: 0.18, tilt: 20, azimuth: 90 }
  - { name: Limestone, vp: 4300, vs: 2400, rho: 2550 }
sources:
  - name: Microearthquake
    at: { x: 0, y: 200, depth: 700 }
    mechanism: { strike: 40, dip: 65, rake: -80, magnitude: 1.5 }
receivers:
  - name: DAS
    fibre:
      path: [{ x: -200, y: -100 }, { x: 1000, y: -100 }, { x: 1000, y: 300 }, { x: 1000, y: 300, depth: 850 }]
      spacing: 10 # m between channels
      gauge: 20 # m that each averages over
  - { name: WELL, at: { x: 1000, y: 300 }, record: [velocity, strain, rotation] }
