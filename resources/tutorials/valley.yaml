lobatto: 1
name: A thrust beside a basin
domain: { latitude: [44.94, 45.055], longitude: [6.92, 7.085], depth: 6000 }
terrain: { file: terrain.asc }
frequency: 0.5
duration: 22
accuracy: draft
boundaries: { sides: stacey, bottom: stacey }
layers:
  - { name: Rock, vp: 4600, vs: 2600, rho: 2600 }
bodies:
  - { name: Basin, bowl: { x: 2500, y: 0, radii: [3500, 2400], depth: 700 }, vp: 2000, vs: 850, rho: 2100, qs: 40 }
sources:
  - name: Thrust
    at: { x: -1500, y: 0, depth: 1500 } # the middle of the top edge
    fault: { strike: 180, dip: 45, rake: 90, length: 6000, width: 3500, magnitude: 5.8 }
receivers:
  - { name: L, line: { from: { x: -5000, y: 0 }, to: { x: 5000, y: 0 }, count: 11 } }
