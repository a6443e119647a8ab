lobatto: 1
name: Ringing valley
description: A soft valley in hard rock under a rising S wave. With no losses it rings for minutes.
domain: { x: [-600, 600], y: [-300, 300], depth: 400 }
frequency: 1
duration: 30
accuracy: draft
layers:
  - { vp: 3500, vs: 2000, rho: 2700, elements: 2 }
bodies:
  - { name: Valley, box: { x: [-400, 400], y: [-300, 300], depth: [0, 200] }, vp: 500, vs: 200, rho: 1800 }
mesh: { columns: [6, 3] }
sources:
  - planeWave: { motion: outcrop, quantity: displacement, polarisation: 0 }
receivers:
  - { name: MID, at: { x: 0, y: 0 } }
  - { name: EDGE, at: { x: 300, y: 0 } }
  - { name: ROCK, at: { x: 500, y: 0 } }
harmonic: { frequencies: [0.835] }
