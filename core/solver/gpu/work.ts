// The kernels' bytes and flops, counted from their source. Bytes are the least that must reach memory, as if no line
// of the cache were ever wasted.
import { sum } from 'd3-array';
import type { Basis } from '../../mesh/basis.ts';
import type { Law } from '../laws.ts';
import { componentsOf } from './field-layout.ts';
import type { PatchGroup } from './part-layout.ts';
import type { Work } from './stages.ts';

/** At a node. */
const LAW_FLOPS: Readonly<Record<Law, number>> = { acoustic: 3, elastic: 15, anisotropic: 75 };
const SOLID_FLOPS = 50;
const DAMPER_FLOPS = 30;

export function bytesOf(...buffers: readonly GPUBuffer[]): number {
  return sum(buffers, ({ size }) => size);
}

/** `own` are the group's buffers, which are read once; the memory of losses and dampers is written too. */
export function patchWork({ size }: Basis, { kind, patches }: PatchGroup, own: Record<string, GPUBuffer>): Work {
  const components = componentsOf({ fluid: kind.law === 'acoustic' });
  const nodes = size ** 3 * sum(patches, ({ elements }) => elements.length);
  const inner = sum(patches, ({ innerPoints }) => innerPoints);
  const rim = sum(patches, ({ points }) => points) - inner;
  const [metric, throughMetric] = kind.geometry.flops;
  const derivatives = 3 * (4 * size - 1);
  const physics = LAW_FLOPS[kind.law] + SOLID_FLOPS * kind.solids + DAMPER_FLOPS * kind.damped.length;
  return {
    bytes:
      inner * (16 * components + 4) +
      rim * 8 * components +
      bytesOf(...Object.values(own), own.memory_variables, own.damper_memory),
    flops: nodes * (components * (derivatives + throughMetric + 2) + metric + physics) + components * (2 * inner - rim),
  };
}

/** The kernels that work point by point, for so many points and so many terms in their sums. */
export const POINT_WORK = {
  rim: (points, slots, components) => ({
    bytes: points * (16 * components + 12) + slots * 4 * components,
    flops: components * (2 * points + slots),
  }),
  halo: (points, copies, components) => ({
    bytes: points * (24 + 4 * components) + copies * 16,
    flops: components * copies,
  }),
  push: (points, slots, components) => ({
    bytes: points * (36 + 16 * components) + slots * 20,
    flops: 21 * points + 3 * slots,
  }),
  probes: (probes, terms, components) => ({
    bytes: 36 * probes + terms * (8 + 8 * components),
    flops: 4 * components * terms,
  }),
  contact: (points, _, components) => ({ bytes: points * (48 + 4 * components), flops: 5 * points }),
} satisfies Record<string, (points: number, terms: number, components: number) => Work>;

/** One load on one node. */
export const LOAD_FLOPS = 39;
