import { northAt } from './geography.ts';
import { groundHeight, positionOf } from './ground.ts';
import { LIMITS } from './limits.ts';
import { lameConstants, type Material } from './material.ts';
import type { Fault, Model, Position, Subfault } from './schema.ts';
import { faultPlane, hypocentreShares } from './source-places.ts';
import { slipUnder } from './rules/source.ts';
import { faultAxes, symmetricProduct, type Tensor, tensorOfMechanism } from './sources.ts';
import { distance } from './vector.ts';

const USUAL_RUPTURE_SPEED = 0.8;
/** With this many subfaults to the shortest wave, their sum is within a few per cent of the integral even at its end. */
const SUBFAULTS_PER_WAVELENGTH = 12;
/** At any frequency, the ground above feels each one by itself unless they are this many to the top edge's depth. */
const SUBFAULTS_PER_DEPTH = 4;
/** For that reason alone there are no more than this. */
const MOST_FOR_DEPTH = 2500;

/** How many subfaults a rectangle has along its strike and down its dip. `vs` is that at the hypocentre. */
export function faultDivisions(model: Model, fault: Fault, at: Position, vs: number): number[] {
  const { length, width, ruptureSpeed = USUAL_RUPTURE_SPEED * vs } = fault;
  const cover = groundHeight(model, at.x, at.y) - positionOf(model, at)[2];
  const forWaves = Math.min(vs, ruptureSpeed) / model.frequency / SUBFAULTS_PER_WAVELENGTH;
  const forDepth = Math.max(cover / SUBFAULTS_PER_DEPTH, Math.sqrt((length * width) / MOST_FOR_DEPTH));
  const wanted = fault.spacing ?? Math.min(forWaves, forDepth);
  const spacing = Math.max(wanted, Math.sqrt((length * width) / LIMITS.sources), length / LIMITS.sources);
  return [length, width].map((side) => Math.max(Math.round(side / spacing), 1));
}

/** A rectangle cut into subfaults that slip a metre. Those in the air are left out. */
export function cutFault(model: Model, fault: Fault, at: Position, vs: number): Subfault[] {
  const { strike, dip, rake, length, width, ruptureSpeed = USUAL_RUPTURE_SPEED * vs } = fault;
  const [columns, rows] = faultDivisions(model, fault, at, vs);
  const area = (length * width) / (columns * rows);
  const pointAt = faultPlane(model, fault, at);
  const hypocentre = pointAt(...hypocentreShares(fault));
  const subfaults: Subfault[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const point = pointAt((column + 0.5) / columns, (row + 0.5) / rows);
      const [x, y, z] = point;
      const depth = groundHeight(model, x, y) - z;
      const onset = distance(point, hypocentre) / ruptureSpeed;
      if (depth >= 0) subfaults.push({ at: { x, y, depth }, strike, dip, rake, slip: 1, area, onset });
    }
  }
  return subfaults;
}

/** The moment of a subfault's slip, in N·m. */
export function shearMoment(subfault: Subfault, ground: Material): number {
  const { moment, slip, opening, area = 0, rigidity = lameConstants(ground).mu } = subfault;
  return moment ?? rigidity * area * (slip ?? (opening === undefined ? slipUnder(subfault) : 0));
}

/** A subfault's slip and opening as a moment tensor along the model's axes. */
export function subfaultTensor(model: Model, subfault: Subfault, ground: Material): Tensor {
  const { at, dip, rake, opening = 0, area = 0 } = subfault;
  const strike = subfault.strike + northAt(model, at.x, at.y);
  const shear = tensorOfMechanism({ strike, dip, rake, moment: shearMoment(subfault, ground) });
  if (opening === 0) return shear;
  const { lambda, mu } = lameConstants(ground);
  const { normal } = faultAxes({ strike, dip });
  const crack = symmetricProduct((subfault.rigidity ?? mu) * area * opening, normal, normal);
  const entry = (index: number): number => shear[index] + crack[index] + (index < 3 ? lambda * area * opening : 0);
  return [entry(0), entry(1), entry(2), entry(3), entry(4), entry(5)];
}
