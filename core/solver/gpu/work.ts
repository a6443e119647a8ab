// The kernels' bytes and flops, counted from their source. Bytes are the least that must reach memory, as if no line
// of the cache were ever wasted.
import { sum } from 'd3-array';
import type { Basis } from '../../mesh/basis.ts';
import type { Law } from '../laws.ts';
import { loadRecordLength, type LoadTable } from '../loads.ts';
import type { Pushes } from '../pushes.ts';
import { fieldBytes, type FieldFormat } from './gpu-field.ts';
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
export function patchWork(
  { size }: Basis,
  format: FieldFormat,
  { kind, patches }: PatchGroup,
  own: Record<string, GPUBuffer>,
): Work {
  const { components } = format;
  const nodes = size ** 3 * sum(patches, ({ elements }) => elements.length);
  const stepped = sum(patches, ({ ownPoints }) => ownPoints);
  const handed = stepped - sum(patches, ({ innerPoints }) => innerPoints);
  const left = sum(patches, ({ points }) => points) - stepped;
  const [metric, throughMetric] = kind.geometry.flops;
  const derivatives = 3 * (4 * size - 1);
  const physics = LAW_FLOPS[kind.law] + SOLID_FLOPS * kind.solids + DAMPER_FLOPS * kind.damped.length;
  return {
    bytes:
      stepped * (2 * fieldBytes(format).point + 4) +
      (handed + left) * fieldBytes(format).slot +
      left * fieldBytes(format).displacement +
      bytesOf(...Object.values(own), own.column_states),
    flops:
      nodes * (components * (derivatives + throughMetric + 2) + metric + physics) +
      components * (2 * stepped + handed - left),
  };
}

/** The kernels that work point by point, for so many points and so many terms in their sums. */
export const POINT_WORK = {
  rim: (points, slots, format) => ({
    bytes: points * (2 * fieldBytes(format).point + 20) + slots * fieldBytes(format).slot,
    flops: format.components * (2 * points + slots),
  }),
  halo: (points, copies, { components }) => ({
    bytes: points * (32 + 4 * components) + copies * 16,
    flops: components * copies,
  }),
  push: (points, slots, format) => ({
    bytes: points * (36 + 2 * fieldBytes(format).point) + slots * 20,
    flops: 21 * points + 3 * slots,
  }),
  probes: (probes, terms, format) => ({
    bytes: 36 * probes + terms * (8 + fieldBytes(format).point),
    flops: 4 * format.components * terms,
  }),
  contact: (points, _, { components }) => ({ bytes: points * (48 + 4 * components), flops: 5 * points }),
} satisfies Record<string, (points: number, terms: number, format: FieldFormat) => Work>;

/** One load on one node. */
const LOAD_FLOPS = 39;

/** What the loads add to the work of pushing these points. */
export function loadWorkOf(basis: Basis, { starts }: LoadTable, { slots }: Pushes): Work {
  const nodes = basis.size ** 3;
  const terms = sum(slots, (slot) => starts[Math.floor(slot / nodes) + 1] - starts[Math.floor(slot / nodes)]);
  return { bytes: (4 * (loadRecordLength(basis) + 1) * terms) / nodes, flops: LOAD_FLOPS * terms };
}
