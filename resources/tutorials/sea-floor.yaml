lobatto: 1
name: Shots over a fibre
domain: { x: [-600, 3400], y: [-700, 700], depth: 1800 }
terrain: { x: [-600, 3400], y: [-700, 700], heights: [[-400, -750], [-400, -750]] } # the sea floor
sea: { level: 0 }
frequency: 3.5
duration: 4
accuracy: draft
boundaries: { sides: stacey, bottom: stacey }
layers:
  - { name: Sediment, thickness: 350, vp: 2300, vs: 1100, rho: 2000 }
  - { name: Basalt, vp: 4200, vs: 2300, rho: 2650 }
sources:
  - { name: Air gun, at: { x: 600, y: 0, z: -60 }, pressure: 1.0e6 }
receivers:
  - { name: DAS, fibre: { path: [{ x: 0, y: 0 }, { x: 2800, y: 0 }], spacing: 25, gauge: 50 } } # on the sea floor
sweep:
  - shots: { line: { from: { x: 600, y: 0 }, to: { x: 2200, y: 0 }, count: 3 } }
