import { sum } from 'd3-array';
import { DEFAULT_DEGREE } from '../../mesh/basis.ts';
import { importedSpongeCount } from '../../mesh/imported-build.ts';
import { SEA, tallyOutline } from '../../mesh/outline.ts';
import { attenuationSettings, isLossy } from '../../model/attenuation.ts';
import { materialsOf } from '../../model/ground.ts';
import { isFluid } from '../../model/material.ts';
import type { Model } from '../../model/schema.ts';
import type { MaterialSpec } from '../../model/schema/material.ts';
import { type GpuPrecision, POLICIES } from '../precision.ts';
import type { Resolution } from './resolution.ts';
import type { DeviceProfile } from '../run-types.ts';

/** What a mesh's cost goes by. */
export interface MeshSize {
  readonly degree: number;
  readonly elements: number;
  readonly spongeElements: number;
  readonly points: number;
  /** Values kept at the nodes of elements: memory variables, and the coefficients of materials that vary. */
  readonly nodeValues: number;
  /** Plain solid elements that would be as much work, and the counts that each of a device's surcharges applies to. */
  readonly work: Readonly<Record<'plain' | keyof DeviceProfile['surcharges'], number>>;
}

/** Elements that cost alike. */
interface Lot {
  readonly elements: number;
  readonly sponge: number;
  /** None in the sea. */
  readonly specs: readonly MaterialSpec[];
  readonly uneven: boolean;
}

const MEMORY_VARIABLES = 6;
/** A fluid has one component of three, and the same barriers and tables. */
const FLUID_SHARE = 0.45;

/** An element of the sponge has a damper for each axis along which it is outside; each axis is taken to have as many. */
export function dampersAmong(elements: number, spongeElements: number): number {
  return 3 * elements * (1 - Math.cbrt(1 - spongeElements / elements));
}

function sizeOfLots(model: Model, degree: number, points: number, lots: readonly Lot[]): MeshSize {
  const elements = sum(lots, (lot) => lot.elements);
  const spongeElements = Math.round(sum(lots, ({ sponge }) => sponge));
  const dampersEach = spongeElements && dampersAmong(elements, spongeElements) / spongeElements;
  const work = { plain: 0, uneven: 0, solid: 0, damper: 0 };
  let values = 0;
  for (const { elements: count, sponge, specs, uneven } of lots) {
    const fluid = specs.every(isFluid);
    const solids = isLossy(model) && !fluid ? attenuationSettings(model).solids : 0;
    const isAnisotropic = specs.some(({ thomsen, stiffness }) => thomsen ?? stiffness);
    const varies = specs.some(({ volume, heterogeneity }) => volume ?? heterogeneity);
    const coefficients = varies ? (isAnisotropic ? 21 : 2) + 2 * solids : 0;
    const share = fluid ? FLUID_SHARE : 1;
    values += count * (solids * MEMORY_VARIABLES + coefficients) + sponge * dampersEach * (fluid ? 1 : 3);
    work.plain += count * share;
    // Anisotropy adds about as much arithmetic as an uneven shape.
    work.uneven += count * share * (Number(uneven) + Number(isAnisotropic));
    // Coefficients are only read, where a solid's memory is written too.
    work.solid += count * (solids + coefficients / (2 * MEMORY_VARIABLES));
    work.damper += sponge * dampersEach * share;
  }
  return { degree, elements, spongeElements, points, nodeValues: Math.round(values * (degree + 1) ** 3), work };
}

export function sizeOf(model: Model, { outline, degree }: Resolution): MeshSize {
  if (!outline) {
    const sponge = importedSpongeCount(model);
    const elements = (model.mesh?.data?.numbers.length ?? 0) + sponge;
    const specs = materialsOf(model).map(({ material }) => material);
    const points = Math.round((degree * Math.cbrt(elements) + 1) ** 3);
    return sizeOfLots(model, degree, points, [{ elements, sponge, specs, uneven: true }]);
  }
  const tallies = tallyOutline(model, outline, degree);
  const isUneven = (surface: unknown): boolean => typeof surface === 'object';
  const lastUneven = model.layers.findLastIndex(({ bottom }) => isUneven(bottom));
  const lots = tallies.map(({ layer, elements, sponge, brick }) => ({
    elements,
    sponge,
    specs: layer === SEA ? [] : [model.layers[layer]],
    uneven: brick || isUneven(model.terrain) || (lastUneven >= 0 && layer <= lastUneven + 1),
  }));
  return sizeOfLots(model, degree, Math.round(sum(tallies, ({ points }) => points)), lots);
}

export function deviceBytesOf({ degree, points, nodeValues }: MeshSize, device: DeviceProfile | undefined): number {
  if (device?.backend !== 'cpu') {
    const { packedField, packedState } = POLICIES[(device?.precision ?? 'single') as GpuPrecision];
    return Math.ceil((packedField ? 33 : 45) * points + (packedState ? 2.15 : 4.1) * nodeValues);
  }
  // Most meshes on the CPU are under terrain or coarsened, and then keep ten values of geometry at each node.
  if (device.precision === 'single') return Math.ceil((40 + 44 * (1 + 1 / degree) ** 3) * points + 4 * nodeValues);
  return Math.ceil((60 + 4 * (1 + 1 / degree) ** 3) * points + 8 * nodeValues);
}

/** Set-up and steps. An element's work goes with its nodes and, through the derivatives, a little faster. */
export function expectedSecondsOf(device: DeviceProfile, { degree, elements, work }: MeshSize, steps: number): number {
  const { uneven, solid, damper } = device.surcharges;
  const across = (degree + 1) / (DEFAULT_DEGREE + 1);
  const boxes =
    work.plain * across ** 3.5 + (uneven * work.uneven + solid * work.solid + damper * work.damper) * across ** 3;
  const step = Math.max(device.secondsPerStep, device.secondsPerElementStep * boxes);
  return device.secondsPerElementSetup * elements * across ** 2 + steps * step;
}
