import { sum } from 'd3-array';
import { DEFAULT_DEGREE } from '../mesh/basis.ts';
import { importedSpongeCount } from '../mesh/imported-build.ts';
import { SEA, tallyOutline } from '../mesh/outline.ts';
import { attenuationSettings, isLossy } from '../model/attenuation.ts';
import { materialsOf } from '../model/ground.ts';
import { isFluid } from '../model/material.ts';
import type { Model } from '../model/schema.ts';
import type { MaterialSpec } from '../model/schema/material.ts';
import type { Resolution } from './resolution.ts';
import type { DeviceProfile } from './run-types.ts';

/** What a mesh's cost goes by. */
export interface MeshSize {
  readonly degree: number;
  readonly elements: number;
  readonly spongeElements: number;
  readonly points: number;
  /** Values kept at the nodes of elements: memory variables, and the coefficients of materials that vary. */
  readonly nodeValues: number;
}

const MEMORY_VARIABLES = 6;
/** Three for each damper, of which an element of the sponge has one, or more at its edges. */
const DAMPER_VALUES = 4;
/** What moving one of an element's values at each node costs, as a share of a plain element's step. */
const COST_OF_VALUE = 1 / 18;

function valuesPerNode(model: Model, specs: readonly MaterialSpec[]): number {
  const solids = isLossy(model) && !specs.every(isFluid) ? attenuationSettings(model).solids : 0;
  const varies = specs.some(({ volume, heterogeneity }) => volume ?? heterogeneity);
  const moduli = specs.some(({ thomsen, stiffness }) => thomsen ?? stiffness) ? 21 : 2;
  return solids * MEMORY_VARIABLES + (varies ? moduli + 2 * solids : 0);
}

export function sizeOf(model: Model, { outline, degree }: Resolution): MeshSize {
  const nodes = (degree + 1) ** 3;
  if (!outline) {
    const spongeElements = importedSpongeCount(model);
    const elements = (model.mesh?.data?.numbers.length ?? 0) + spongeElements;
    const points = Math.round((degree * Math.cbrt(elements) + 1) ** 3);
    const specs = materialsOf(model).map(({ material }) => material);
    const nodeValues = nodes * (elements * valuesPerNode(model, specs) + spongeElements * DAMPER_VALUES);
    return { degree, elements, spongeElements, points, nodeValues };
  }
  const tallies = tallyOutline(model, outline, degree);
  return {
    degree,
    elements: sum(tallies, ({ elements }) => elements),
    spongeElements: Math.round(sum(tallies, ({ sponge }) => sponge)),
    points: Math.round(sum(tallies, ({ points }) => points)),
    nodeValues: sum(tallies, ({ layer, elements, sponge }) =>
      layer === SEA
        ? 0
        : Math.round(nodes * (elements * valuesPerNode(model, [model.layers[layer]]) + sponge * DAMPER_VALUES)),
    ),
  };
}

export function deviceBytesOf({ degree, points, nodeValues }: MeshSize, device: DeviceProfile | undefined): number {
  if (device?.backend !== 'cpu') return 45 * points + 4 * nodeValues;
  // Most meshes on the CPU are under terrain or coarsened, and then keep ten values of geometry at each node.
  if (device.precision === 'single') return Math.ceil((40 + 44 * (1 + 1 / degree) ** 3) * points + 4 * nodeValues);
  return Math.ceil((60 + 4 * (1 + 1 / degree) ** 3) * points + 8 * nodeValues);
}

/** An element's work goes with its points and, through the derivatives, a little faster. */
export function expectedSecondsOf(device: DeviceProfile, size: MeshSize, steps: number): number {
  const { degree, elements, nodeValues } = size;
  const plain = elements + (COST_OF_VALUE * nodeValues) / (degree + 1) ** 3;
  const work = plain * ((degree + 1) / (DEFAULT_DEGREE + 1)) ** 3.5;
  return steps * Math.max(device.secondsPerStep, device.secondsPerElementStep * work);
}
