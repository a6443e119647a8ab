# A soft valley in hard rock under a rising S wave. With no losses it rings for minutes.
lobatto: 1
name: Ringing valley
domain: { x: [-1200, 1200], y: [-300, 300], depth: 800 }
frequency: 1
duration: 10
layers:
  - { vp: 5200, vs: 3000, rho: 2700, elements: 4 }
bodies:
  - { name: Valley, box: { x: [-600, 600], y: [-300, 300], depth: [0, 400] }, vp: 700, vs: 300, rho: 1800 }
mesh: { columns: [12, 3] }
sources:
  - planeWave: { motion: outcrop, quantity: displacement }
receivers:
  - { name: MID, at: { x: 0, y: 0 } }
  - { name: EDGE, at: { x: 450, y: 0 } }
  - { name: ROCK, at: { x: 1000, y: 0 } }
harmonic: { frequencies: [0.7] }
