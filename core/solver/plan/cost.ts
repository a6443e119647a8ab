import { sum } from 'd3-array';
import { DEFAULT_DEGREE } from '../../mesh/basis.ts';
import { attenuationSettings, hasLosses } from '../../model/attenuation.ts';
import { isFluid } from '../../model/material.ts';
import type { Model } from '../../model/schema.ts';
import { type GpuPrecision, POLICIES } from '../precision.ts';
import { type Lot, lotsOf } from './lots.ts';
import type { Resolution } from './resolution.ts';
import type { DeviceProfile } from '../run-types.ts';

type Work = Readonly<Record<'plain' | keyof DeviceProfile['surcharges'], number>>;

/** What a mesh's cost goes by. */
export interface MeshSize {
  readonly degree: number;
  readonly lots: readonly Lot[];
  readonly elements: number;
  readonly spongeElements: number;
  readonly points: number;
  /** Values kept at the nodes of elements: memory variables, and the coefficients of materials that vary. */
  readonly nodeValues: number;
  /** Plain solid elements that would be as much work, and the counts that each of a device's surcharges applies to. */
  readonly work: Work;
  /** The values and the work of one element that needs all that any of them does. */
  readonly mostValues: number;
  readonly mostWork: Work;
}

const MEMORY_VARIABLES = 6;
/** On a GPU, elements of rare kinds share a kernel that provides for them all. They come to about so many. */
const POOLED_ELEMENTS = 8000;
/** A fluid has one component of three, and the same barriers and tables. */
const FLUID_SHARE = 0.45;

/** An element of the sponge has a damper for each axis along which it is outside; each axis is taken to have as many. */
export function dampersAmong(elements: number, spongeElements: number): number {
  return 3 * elements * (1 - Math.cbrt(1 - spongeElements / elements));
}

export function sizeOf(model: Model, resolution: Resolution): MeshSize {
  const { degree } = resolution;
  const { lots, elements, points } = lotsOf(model, resolution);
  const spongeElements = Math.round(sum(lots, ({ sponge }) => sponge));
  const dampersEach = spongeElements && dampersAmong(elements, spongeElements) / spongeElements;
  const work = { plain: 0, uneven: 0, solid: 0, damper: 0 };
  const mostWork = { plain: 0, uneven: 0, solid: 0, damper: 0 };
  let [values, mostOwn] = [0, 0];
  for (const { elements: count, sponge, specs, uneven, varies } of lots) {
    const fluid = specs.every(isFluid);
    const solids = specs.some((spec) => hasLosses(model, spec)) ? attenuationSettings(model).solids : 0;
    const isAnisotropic = specs.some(({ thomsen, stiffness }) => thomsen ?? stiffness);
    const coefficients = varies ? (isAnisotropic ? 21 : 2) + 2 * solids : 0;
    const share = fluid ? FLUID_SHARE : 1;
    const own = solids * MEMORY_VARIABLES + coefficients;
    mostOwn = Math.max(mostOwn, own);
    values += count * own + sponge * dampersEach * (fluid ? 1 : 3);
    const each: Work = {
      plain: share,
      // Anisotropy adds about as much arithmetic as an uneven shape.
      uneven: share * (Number(uneven) + Number(isAnisotropic)),
      // Coefficients are only read, where a solid's memory is written too.
      solid: solids + coefficients / (2 * MEMORY_VARIABLES),
      damper: sponge > 0 ? 3 * share : 0,
    };
    for (const kind of ['plain', 'uneven', 'solid'] as const) work[kind] += count * each[kind];
    work.damper += sponge * dampersEach * share;
    for (const kind of Object.keys(each) as (keyof Work)[]) mostWork[kind] = Math.max(mostWork[kind], each[kind]);
  }
  const nodes = (degree + 1) ** 3;
  const mostValues = nodes * (mostOwn + (spongeElements > 0 ? 3 * 3 : 0));
  return {
    degree,
    lots,
    elements,
    spongeElements,
    points,
    nodeValues: Math.round(values * nodes),
    mostValues,
    work,
    mostWork,
  };
}

export function deviceBytesOf(size: MeshSize, device: DeviceProfile | undefined): number {
  const { degree, elements, points, nodeValues, mostValues } = size;
  if (device?.backend !== 'cpu') {
    const { packedField, packedState } = POLICIES[(device?.precision ?? 'single') as GpuPrecision];
    const pooled = Math.min(POOLED_ELEMENTS, elements) * (mostValues - nodeValues / elements);
    return Math.ceil((packedField ? 33 : 45) * points + (packedState ? 2.15 : 4.1) * (nodeValues + pooled));
  }
  // Most meshes on the CPU are under terrain or coarsened, and then keep ten values of geometry at each node.
  if (device.precision === 'single') return Math.ceil((40 + 44 * (1 + 1 / degree) ** 3) * points + 4 * nodeValues);
  return Math.ceil((60 + 4 * (1 + 1 / degree) ** 3) * points + 8 * nodeValues);
}

/** An element's work goes with its nodes and, through the derivatives, a little faster. */
function inBoxes(work: Work, degree: number, { uneven, solid, damper }: DeviceProfile['surcharges']): number {
  const across = (degree + 1) / (DEFAULT_DEGREE + 1);
  return work.plain * across ** 3.5 + (uneven * work.uneven + solid * work.solid + damper * work.damper) * across ** 3;
}

export function stepSecondsOf(device: DeviceProfile, { degree, elements, work, mostWork }: MeshSize): number {
  const [all, dearest] = [work, mostWork].map((some) => inBoxes(some, degree, device.surcharges));
  const pooled = device.hardware && device.backend === 'gpu' ? Math.min(POOLED_ELEMENTS, elements) : 0;
  return device.secondsPerStep + device.secondsPerElementStep * (all + pooled * (dearest - all / elements));
}
