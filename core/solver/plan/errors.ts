import type { Material } from '../../model/material.ts';

/**
 * The errors that a wave picks up from the mesh and the step; docs/accuracy.md derives them. `kh` is the wavenumber
 * times the element's edge.
 */

/** For degrees 2 to 7: the constants in `speedError`, fitted over the elastic element's exact dispersion relation. */
const DISPERSION = [
  [4, 1.6],
  [5.5, 1.7],
  [4.9, 1.38],
  [3.5, 0.87],
  [2.4, 0.56],
  [1.75, 0.41],
] as const;

/** Sound is a scalar wave; this leaves room for the terms after the first. */
const FLUID_DISPERSION = 2;

/** 1 · 3 · 5 ⋯ (2n − 1) */
function oddFactorial(n: number): number {
  return n < 2 ? 1 : (2 * n - 1) * oddFactorial(n - 1);
}

function legendre(degree: number, x: number): number {
  let [current, previous] = [x, 1];
  for (let n = 2; n <= degree; n++)
    [current, previous] = [((2 * n - 1) * x * current - (n - 1) * previous) / n, current];
  return current;
}

/** The size of the first Legendre term of a wave's slope that an element cannot hold. */
function firstLostTerm(degree: number, kh: number): number {
  return (kh / 2) ** degree / oddFactorial(degree);
}

export function rayleighSpeed({ vp, vs }: Material): number {
  const ratio = (vs / vp) ** 2;
  let [low, high] = [0.4, 1];
  for (let halving = 0; halving < 40; halving++) {
    const square = (low + high) / 2;
    if ((2 - square) ** 2 < 4 * Math.sqrt((1 - square) * (1 - ratio * square))) low = square;
    else high = square;
  }
  return vs * Math.sqrt(low);
}

/**
 * A bound on the relative error in the speed of S and Rayleigh waves. The first factor is the error of a scalar wave
 * along an axis; the second grows with vp/vs, because an element's error in volume is stiffer than the wave itself.
 */
export function speedError(degree: number, kh: number, { vp, vs }: Material): number {
  const [base, slope] = DISPERSION[degree - 2];
  const scalar = firstLostTerm(degree, kh) ** 2 / (2 * degree * (2 * degree + 1));
  return scalar * (vs === 0 ? FLUID_DISPERSION : Math.max(base, slope * (vp / vs) ** 1.75));
}

/** Leapfrog gives a wave of frequency ω the wavenumber that belongs to (2/dt)·sin(ω·dt/2), so waves run fast. */
export function stepSpeedError(omega: number, dt: number): number {
  const half = (omega * dt) / 2;
  return half < Math.PI / 2 ? 1 - Math.sin(half) / half : Infinity;
}

/** The step whose `stepSpeedError` is just under `error`. */
export function stepForSpeedError(omega: number, error: number): number {
  return Math.sqrt(24 * error) / omega;
}

/** The relative error in a wave's value between the points, at its worst: that of a receiver or of a force. */
export function valueError(degree: number, kh: number): number {
  return (firstLostTerm(degree, kh) * 0.245 * kh) / degree ** 1.25;
}

/** The relative error in a wave's slope at a reference coordinate: that of a moment source. It is worst at ±1. */
export function slopeError(degree: number, kh: number, reference: number): number {
  return Math.hypot(
    firstLostTerm(degree, kh) * legendre(degree, reference),
    firstLostTerm(degree + 1, kh) * legendre(degree + 1, reference),
  );
}
