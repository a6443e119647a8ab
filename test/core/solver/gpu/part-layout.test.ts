import { expect, test } from 'vitest';
import { createNodeMap } from '../../../../core/mesh/numbering.ts';
import { partitionMesh } from '../../../../core/mesh/partition.ts';
import { layOutPart } from '../../../../core/solver/gpu/part-layout.ts';
import { variantsFor } from '../../../../core/solver/gpu/variant.ts';
import { deviceLimits } from '../../../support/device-limits.ts';
import { gridMesh } from '../../../support/meshes.ts';
import { absorbing, withPoints } from '../executor-cases.ts';

const [usual] = variantsFor(5, { limits: deviceLimits(256, 32768) });

/** For each group, whether all its patches take three rounds, the first of them of inner points alone. */
function evenness(counts: [number, number, number], leastSifted: number): boolean[] {
  const problem = withPoints(gridMesh(counts, { absorbing }), 4);
  const [partition] = partitionMesh(problem.mesh, 1).partitions;
  const { groups } = layOutPart(problem, partition, createNodeMap(4), { ...usual, leastGroup: 32, leastSifted });
  expect(groups.flatMap(({ patches }) => patches.flatMap(({ elements }) => elements)).sort((a, b) => a - b)).toEqual([
    ...partition.elements,
  ]);
  return groups.map(({ patches }) => patches.every(({ points, innerPoints }) => points <= 768 && innerPoints >= 256));
}

test('the few odd patches of a large mesh get a group of their own, and so do not slow the rest', () => {
  expect(evenness([13, 11, 9], 1)).toEqual([true, false]);
  expect(evenness([13, 11, 9], Infinity)).toEqual([false]);
  expect(evenness([12, 10, 8], 1)).toEqual([true]);
});
