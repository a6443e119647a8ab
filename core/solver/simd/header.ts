import { nodeReference } from '../element-nodes.ts';
import type { WaveProblem } from '../executor.ts';
import { relaxationWeights } from '../relaxation.ts';
import { LANES } from './blocks.ts';
import { type Heap, writeRecord } from './heap.ts';
import * as at from './layout.ts';

const inEveryLane = (values: readonly number[]): number[] =>
  values.flatMap((value) => new Array<number>(LANES).fill(value));

/** The upper half of a matrix, as it acts on the sums and the differences of mirrored nodes, and on the middle one. */
function evenAndOdd(size: number, entry: (row: number, column: number) => number): number[] {
  const columns = Array.from({ length: at.ROW_ODD / at.VECTOR }, (_, column) => Math.min(column, size - 1));
  return Array.from({ length: Math.ceil(size / 2) }, (_, row) => [
    ...[1, -1].flatMap((sign) =>
      columns.map((column) => (entry(row, column) + sign * entry(row, size - 1 - column)) / 2),
    ),
    entry(row, size >> 1),
  ]).flat();
}

/** Writes the tables that all groups share. */
export function writeHeader(heap: Heap, { mesh, basis, dt }: WaveProblem): void {
  const { size, derivative, weights } = basis;
  const nodes = Array.from({ length: size ** 3 }, (_, node) => [
    ...nodeReference(basis, node),
    weights[node % size] * weights[Math.floor(node / size) % size] * weights[Math.floor(node / size ** 2)],
  ]);
  writeRecord(heap.header, 0, {
    [at.SIZE]: size,
    [at.NODES]: heap.keep(nodes.flat()),
    [at.DERIVATIVE]: heap.keep(inEveryLane(evenAndOdd(size, (row, column) => derivative[row * size + column]))),
    [at.TRANSPOSE]: heap.keep(inEveryLane(evenAndOdd(size, (row, column) => derivative[column * size + row]))),
    [at.SOLIDS]: mesh.attenuation?.times.length ?? 0,
    [at.RELAXATION]: heap.keep(inEveryLane(relaxationWeights(mesh.attenuation, dt))),
  });
}
