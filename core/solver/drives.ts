import { sum } from 'd3-array';
import { elementCount } from '../mesh/mesh.ts';
import { elementCentre } from '../mesh/selection.ts';
import { type FieldPath, InputError } from '../model/input-error.ts';
import { isFluid, type Material } from '../model/material.ts';
import { resolvePulse } from '../model/pulse.ts';
import { cutFault, shearMoment, subfaultTensor } from '../model/rupture.ts';
import type { Model, PlaneWave, Source, Subfault } from '../model/schema.ts';
import { sourceOrigin } from '../model/source-places.ts';
import {
  listedSubfaults,
  scalarMoment,
  sourceName,
  type SourceStrength,
  sourceStrength,
  statedMoment,
  type Tensor,
} from '../model/sources.ts';
import type { Vec3 } from '../model/vector.ts';
import { describePosition } from '../model/wording.ts';
import { type Clock, type History, pulseOverSteps, slipOverSteps, summedTwice, velocityOf } from './histories.ts';
import type { Load } from './loads.ts';
import type { Places, Spot } from './places.ts';
import type { PlacedSource } from './run-types.ts';

/** Loads that follow one history, at the strength for which that is 1. */
export interface Drive {
  readonly history: History;
  readonly loads: readonly Omit<Load, 'history'>[];
}

/** A source made discrete. */
export interface DrivenSource {
  readonly position: Vec3;
  readonly drives: readonly Drive[];
  /** Of a source whose moment depends on the ground. */
  readonly size?: Pick<PlacedSource, 'moment' | 'subfaults'>;
}

const TENSOR_ENTRIES = [
  [0, 0],
  [1, 1],
  [2, 2],
  [0, 1],
  [0, 2],
  [1, 2],
] as const;

/** From components along a compass to those along the model's axes. */
function turnVector([east, north, up]: readonly Vec3[], [a, b, c]: Vec3): Vec3 {
  const along = (axis: number): number => a * east[axis] + b * north[axis] + c * up[axis];
  return [along(0), along(1), along(2)];
}

function turnTensor(compass: readonly Vec3[], [xx, yy, zz, xy, xz, yz]: Tensor): number[] {
  const rows = [
    turnVector(compass, [xx, xy, xz]),
    turnVector(compass, [xy, yy, yz]),
    turnVector(compass, [xz, yz, zz]),
  ];
  return TENSOR_ENTRIES.map(([i, j]) => sum(compass, (axis, row) => axis[i] * rows[row][j]));
}

function isExplosion([xx, yy, zz, xy, xz, yz]: Tensor): boolean {
  const mean = (xx + yy + zz) / 3;
  return scalarMoment([xx - mean, yy - mean, zz - mean, xy, xz, yz]) < 1e-3 * Math.abs(mean);
}

function refuseInWater({ material, position }: Spot, field: FieldPath): void {
  if (!isFluid(material)) return;
  throw new InputError({
    field,
    message: `The source is in a fluid at ${describePosition(position)}, where nothing can shear or push sideways.`,
    remedy: 'Move it into the ground, or give a pressure.',
  });
}

/** A volume that makes the given pressure a metre away in open water: p = M̈ / (4π c² r). */
function drivePressure(places: Places, source: Source, field: FieldPath, clock: Clock): DrivenSource {
  const { position, locations, material } = places.find(sourceOrigin(places.model, source), field, 'fluid');
  if (!isFluid(material)) {
    throw new InputError({
      field,
      message: `A pressure needs water, and there is none at ${describePosition(position)}.`,
      remedy: 'Depth counts from the sea floor, so give z. In the ground, give a tensor with xx = yy = zz.',
    });
  }
  const moment = 4 * Math.PI * material.vp ** 2 * (source.pressure ?? 0);
  const history = summedTwice(pulseOverSteps(resolvePulse(source, places.model), clock), clock);
  return {
    position,
    drives: [{ history, loads: [{ locations, strength: { tensor: [moment, moment, moment, 0, 0, 0] } }] }],
  };
}

/** A round chamber that gains a volume V acts from afar as a moment of (λ + 2μ) V along every axis. */
function inflationIn({ material: { rho, vp } }: Spot, volume: number = 0): SourceStrength {
  const moment = rho * vp * vp * volume;
  return { tensor: [moment, moment, moment, 0, 0, 0] };
}

function drivePoint(places: Places, source: Source, field: FieldPath, clock: Clock): DrivenSource {
  if (source.pressure !== undefined) return drivePressure(places, source, field, clock);
  const spot = places.find(sourceOrigin(places.model, source), field, 'solid');
  const given = sourceStrength(source) ?? inflationIn(spot, source.inflation);
  if ('force' in given || !isExplosion(given.tensor)) refuseInWater(spot, field);
  const { position, locations } = spot;
  const compass = places.compass(position);
  const strength =
    'force' in given ? { force: turnVector(compass, given.force) } : { tensor: turnTensor(compass, given.tensor) };
  const history = pulseOverSteps(resolvePulse(source, places.model), clock);
  const size = source.inflation && 'tensor' in given ? { moment: scalarMoment(given.tensor) } : undefined;
  return { position, drives: [{ history, loads: [{ locations, strength }] }], size };
}

function subfaultHistory({ model }: Places, source: Source, subfault: Subfault, clock: Clock): History {
  const { slipRate, interval = 0, onset = 0, riseTime } = subfault;
  if (slipRate) return slipOverSteps(slipRate, interval, onset, clock);
  return pulseOverSteps(resolvePulse(source, model, riseTime), clock, onset);
}

function driveFault(places: Places, source: Source, field: FieldPath, clock: Clock): DrivenSource {
  const { model } = places;
  const { fault, at } = source;
  const hypocentre = places.find(sourceOrigin(model, source), field, 'solid');
  refuseInWater(hypocentre, field);
  const subfaults = fault && at ? cutFault(model, fault, at, hypocentre.material.vs) : listedSubfaults(source);
  if (subfaults.length === 0) {
    throw new InputError({ field, message: 'The whole fault is above the ground.', remedy: 'Give it a depth.' });
  }
  const spots = subfaults.map((subfault) => places.find(subfault.at, field, 'solid'));
  for (const spot of spots) refuseInWater(spot, field);
  const moment = sum(subfaults, (subfault, index) => Math.abs(shearMoment(subfault, spots[index].material)));
  const slip = fault ? (fault.slip ?? (statedMoment(fault) ?? 0) / moment) : 1;
  const drives = subfaults.map((subfault, index): Drive => {
    const { locations, material } = spots[index];
    const tensor = subfaultTensor(model, subfault, material).map((entry) => slip * entry);
    return { history: subfaultHistory(places, source, subfault, clock), loads: [{ locations, strength: { tensor } }] };
  });
  return { position: hypocentre.position, drives, size: { moment: slip * moment, subfaults: subfaults.length } };
}

/** The elements that stand on the domain's floor. */
function floorElements({ model, mesh }: Places): number[] {
  const floor = -model.domain.depth - mesh.origin[2];
  const isOnFloor = (corner: number): boolean => Math.abs(mesh.vertices[3 * mesh.corners[corner] + 2] - floor) < 1e-6;
  return Array.from({ length: elementCount(mesh) }, (_, element) => element).filter((element) =>
    [0, 1, 2, 3].every((corner) => isOnFloor(8 * element + corner)),
  );
}

/** A traction of 2ρcv on the floor sends up a wave of velocity v, and the boundary beneath takes what comes back. */
function drivePlaneWave(places: Places, source: Source, wave: PlaneWave, field: FieldPath, clock: Clock): DrivenSource {
  const { model, mesh } = places;
  const origin = places.find(sourceOrigin(model, source), field, 'solid');
  refuseInWater(origin, field);
  const azimuth = ((wave.polarisation ?? 90) * Math.PI) / 180;
  const [x, y, z] =
    wave.wave === 'P'
      ? [0, 0, 1]
      : turnVector(places.compass(origin.position), [Math.sin(azimuth), Math.cos(azimuth), 0]);
  const incident = wave.motion === 'outcrop' ? wave.amplitude / 2 : wave.amplitude;
  const loads = floorElements(places).map((element): Drive['loads'][number] => {
    const [east, north] = elementCentre(mesh, element);
    const filling = mesh.materials[mesh.materialOf[element]];
    const { vp, vs, rho }: Material = filling.at?.(east, north, -model.domain.depth) ?? filling;
    const size = 2 * rho * (wave.wave === 'P' ? vp : vs) * incident;
    return { locations: [{ element, reference: [0, 0, -1] }], strength: { traction: [size * x, size * y, size * z] } };
  });
  const history = velocityOf(pulseOverSteps(resolvePulse(source, model), clock), wave.quantity, clock);
  return { position: origin.position, drives: [{ history, loads }] };
}

export function driveSource(places: Places, source: Source, index: number, clock: Clock): DrivenSource {
  const { planeWave, fault, subfaults } = source;
  if (planeWave) return drivePlaneWave(places, source, planeWave, ['sources', index, 'planeWave'], clock);
  if (fault ?? subfaults) return driveFault(places, source, ['sources', index, fault ? 'fault' : 'subfaults'], clock);
  return drivePoint(places, source, ['sources', index, 'at'], clock);
}

export function placedSources(model: Model, driven: readonly DrivenSource[]): PlacedSource[] {
  return driven.map(({ position, size }, index) => ({
    name: sourceName(model, index),
    position,
    ...size,
  }));
}

function scaled(strength: Load['strength'], factor: number): Load['strength'] {
  const times = ([x, y, z]: Vec3): Vec3 => [factor * x, factor * y, factor * z];
  if ('tensor' in strength) return { tensor: strength.tensor.map((entry) => factor * entry) };
  return 'force' in strength ? { force: times(strength.force) } : { traction: times(strength.traction) };
}

/** Each history's peak is moved into its loads. */
export function loadsOf(drives: readonly Drive[]): Load[] {
  return drives.flatMap(({ history: { peak }, loads }, history) =>
    loads.map(({ locations, strength }) => ({ locations, history, strength: scaled(strength, peak) })),
  );
}
