lobatto: 1
name: A finite fault
description: A strike-slip rupture runs east for 8 km. Stations ahead of it get a short, strong pulse, and those behind a long, weak one.
domain: { x: [-14000, 14000], y: [-8000, 8000], depth: 12000 }
frequency: 0.8
duration: 16
accuracy: draft
layers:
  - { name: Upper crust, thickness: 2000, vp: 4300, vs: 2400, rho: 2450 }
  - { name: Crust, vp: 5900, vs: 3400, rho: 2750 }
sources:
  - name: Rupture
    at: { x: 0, y: 0, depth: 2000 } # the middle of the top edge
    fault:
      strike: 90
      dip: 80
      rake: 180
      length: 8000
      width: 5000
      slip: 0.8 # m
      hypocentre: { along: 0.1, down: 0.7 }
      ruptureSpeed: 2700
      riseTime: 2.4
receivers:
  - { name: AHEAD, at: { x: 9500, y: 800 } }
  - { name: BEHIND, at: { x: -9500, y: 800 } }
  - { name: G, grid: { x: [-9000, 9000], y: [-4000, 4000], count: [7, 3] } }
record: [displacement, velocity]
