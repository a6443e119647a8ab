lobatto: 1
name: A marine shot
description: An air gun over a sloping sea floor, heard by a streamer of hydrophones and by seismometers on the bottom.
domain: { x: [-600, 3400], y: [-700, 700], depth: 1800 }
terrain: { x: [-600, 3400], y: [-700, 700], heights: [[-400, -750], [-400, -750]] } # the sea floor
sea: { level: 0 }
frequency: 6
duration: 3.5
accuracy: draft
layers:
  - { name: Sediment, thickness: 350, vp: 2300, vs: 1100, rho: 2000 }
  - { name: Basalt, vp: 4200, vs: 2300, rho: 2650 }
sources:
  - { name: Air gun, at: { x: 0, y: 0, z: -60 }, pressure: 1.0e6 } # Pa at a metre; a Ricker wavelet by default
receivers:
  - name: H
    line: { from: { x: 200, y: 0, z: -50 }, to: { x: 2900, y: 0, z: -50 }, count: 55 }
    record: [pressure]
  - name: OBS # a depth of 0 is on the sea floor
    line: { from: { x: 500, y: 0 }, to: { x: 2500, y: 0 }, count: 3 }
    record: [velocity, pressure]
