import { sum } from 'd3-array';
import { DEFAULT_DEGREE } from '../../mesh/basis.ts';
import { hasLosses } from '../../model/attenuation.ts';
import { layerAt, positionOf } from '../../model/ground.ts';
import { isFluid } from '../../model/material.ts';
import { faultDivisions } from '../../model/rupture.ts';
import type { Model, Source } from '../../model/schema.ts';
import { sourceOrigin } from '../../model/source-places.ts';
import { listedSubfaults } from '../../model/sources.ts';
import type { DeviceProfile } from '../run-types.ts';
import type { Lot } from './lots.ts';
import type { Resolution } from './resolution.ts';

/** The host's work in setting each thing up, where a box of uniform rock is 1. Timed on half-spaces that differ in one. */
const WORK = {
  /** Mostly code that runs for the first time, and more of it where the ground is not plain. */
  start: 20_000,
  variedStart: 12_000,
  /** A card's kernels for the parts of a sponge, and for a second phase, where its driver has compiled them before. */
  spongeKernels: 15_000,
  phaseKernels: 10_000,
  sponge: 1.5,
  /** Ground that is asked for at each node, and has the same answer as in the last element. */
  repeated: 2,
  sampled: 6,
  random: 11,
  /** Fitting the solids at each node of such ground. */
  fitted: 7,
  wettedFace: 25,
  station: 4.4,
  subfault: 2,
};

function samplingWork(model: Model, { specs, varies, sampled }: Lot): number {
  if (!varies) return sampled ? WORK.repeated : 0;
  const fitting = specs.some((spec) => hasLosses(model, spec)) ? WORK.fitted : 0;
  return (specs.some(({ heterogeneity }) => heterogeneity) ? WORK.random : WORK.sampled) + fitting;
}

function subfaultCount(model: Model, source: Source): number {
  const { fault, at } = source;
  if (!fault || !at) return listedSubfaults(source).length;
  const { vs, vp } = model.layers[layerAt(model, positionOf(model, sourceOrigin(model, source))).layer];
  const [columns, rows] = faultDivisions(model, fault, at, vs || vp);
  return columns * rows;
}

/** The time to set a run up: that of its mesh, which the runs of a sweep may share, and that of its sources and stations. */
export function setupSecondsOf(
  { secondsPerElementSetup, backend, hardware }: DeviceProfile,
  model: Model,
  resolution: Resolution,
  lots: readonly Lot[],
  stations: number,
): { mesh: number; points: number } {
  const across = (resolution.degree + 1) / (DEFAULT_DEGREE + 1);
  const wetted = lots.some(({ specs }) => specs.every(isFluid)) && !lots.every(({ specs }) => specs.every(isFluid));
  const [columns, rows] = (wetted && resolution.outline?.columns) || [0, 0];
  const sampling = sum(lots, (lot) => lot.elements * samplingWork(model, lot));
  const isVaried = sampling > 0 || wetted || lots.some(({ uneven }) => uneven);
  const shaping =
    sum(lots, ({ elements, sponge }) => elements + WORK.sponge * sponge) + WORK.wettedFace * columns * rows;
  const hasSponge = lots.some(({ sponge }) => sponge > 0);
  const kernels = (hasSponge ? WORK.spongeKernels : 0) + (wetted ? WORK.phaseKernels : 0);
  const start = WORK.start + (isVaried ? WORK.variedStart : 0) + (backend === 'gpu' && hardware ? kernels : 0);
  const mesh = start + shaping * across ** 2 + sampling * across ** 3;
  const points = WORK.station * stations + WORK.subfault * sum(model.sources, (source) => subfaultCount(model, source));
  return { mesh: secondsPerElementSetup * mesh, points: secondsPerElementSetup * points };
}
