import { elementMap, mapCofactors } from '../../mesh/element-map.ts';
import { largestPushes, type Part } from '../assembly.ts';
import type { WaveProblem } from '../executor.ts';

/**
 * The SI value of 1 on the device. They keep f32 far from its limits for a model of any size and a source of any
 * strength, and are powers of two, so they round nothing.
 */
export interface Units {
  readonly length: number;
  readonly modulus: number;
  readonly displacement: number;
}

function nearestPowerOfTwo(value: number): number {
  return value > 0 ? 2 ** Math.round(Math.log2(value)) : 1;
}

export function chooseUnits(problem: WaveProblem, parts: readonly Part[]): Units {
  const { mesh, loads } = problem;
  const { vp, rho } = mesh.materials[mesh.materialOf[0]];
  return {
    length: nearestPowerOfTwo(Math.cbrt(mapCofactors(elementMap(mesh, 0), 0, 0, 0, new Float64Array(9)))),
    modulus: nearestPowerOfTwo(rho * vp * vp),
    displacement: nearestPowerOfTwo(largestPushes(parts, loads.length).reduce((a, b) => Math.max(a, b), 0)),
  };
}
